// For tree.format: walks every path from every vertex.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> near[200001];
int furthest(int at, int previous) {
    int edges = 0;
    for (int to : near[at])
        if (to != previous) edges = std::max(edges, furthest(to, at) + 1);
    return edges;
}
int main() {
    int n, u, v, longest = 0;
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2) near[u].push_back(v), near[v].push_back(u);
    for (int start = 1; start <= n; start++) longest = std::max(longest, furthest(start, 0));
    printf("%d\n", longest);
}
