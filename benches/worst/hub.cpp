// Each query goes through all neighbours of its vertex.
#include <cstdio>
#include <vector>
int main() {
    int n, m, q, u, v;
    scanf("%d %d %d", &n, &m, &q);
    std::vector<std::vector<int>> next(n + 1);
    std::vector<long> sent(n + 1);
    while (m-- && scanf("%d %d", &u, &v))
        if (u != v) next[u].push_back(v), next[v].push_back(u);
    while (q-- && scanf("%d", &u)) {
        for (int other : next[u]) sent[other] += u;
        printf("%ld\n", sent[u]);
    }
}
