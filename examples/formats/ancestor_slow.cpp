// For ancestor.format. Too slow: it climbs one step at a time.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> near[200001];
int up[200001], depth[200001];
void visit(int at) {
    for (int to : near[at])
        if (to != up[at]) up[to] = at, depth[to] = depth[at] + 1, visit(to);
}
int main() {
    int n, q, a, b;
    scanf("%d %d", &n, &q);
    while (--n && scanf("%d %d", &a, &b)) near[a].push_back(b), near[b].push_back(a);
    visit(1);
    while (q-- && scanf("%d %d", &a, &b)) {
        while (a != b)
            if (depth[a] > depth[b]) a = up[a];
            else b = up[b];
        printf("%d\n", a);
    }
}
