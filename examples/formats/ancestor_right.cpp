// For ancestor.format: binary lifting.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> near[200001];
const int LEVELS = 18;
int up[LEVELS][200001], depth[200001];
void visit(int at) {
    for (int k = 1; k < LEVELS; k++) up[k][at] = up[k - 1][up[k - 1][at]];
    for (int to : near[at])
        if (to != up[0][at]) up[0][to] = at, depth[to] = depth[at] + 1, visit(to);
}
int main() {
    int n, q, a, b;
    scanf("%d %d", &n, &q);
    while (--n && scanf("%d %d", &a, &b)) near[a].push_back(b), near[b].push_back(a);
    visit(1);
    while (q-- && scanf("%d %d", &a, &b)) {
        if (depth[a] < depth[b]) std::swap(a, b);
        for (int k = LEVELS - 1; k >= 0; k--)
            if (depth[a] - (1 << k) >= depth[b]) a = up[k][a];
        for (int k = LEVELS - 1; k >= 0; k--)
            if (up[k][a] != up[k][b]) a = up[k][a], b = up[k][b];
        printf("%d\n", a == b ? a : up[0][a]);
    }
}
