// For graph.format. Too slow: it goes through the edges of stale heap entries too.
#include <cstdio>
#include <queue>
#include <vector>
int main() {
    int n, m, u, v, w;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> near(n + 1);
    while (m-- && scanf("%d %d %d", &u, &v, &w)) near[u].push_back({v, w}), near[v].push_back({u, w});
    std::vector<long long> far(n + 1, 1e18);
    std::priority_queue<std::pair<long long, int>> heap;
    for (heap.push({far[1] = 0, 1}); !heap.empty();) {
        int at = heap.top().second;
        heap.pop();
        for (auto [to, weight] : near[at])
            if (far[at] + weight < far[to]) far[to] = far[at] + weight, heap.push({-far[to], to});
    }
    printf("%lld\n", far[n]);
}
