// For tree.format. Wrong: it takes the longest path to pass through vertex 1.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> near[200001];
int depth(int at, int previous) {
    int deepest = 0;
    for (int to : near[at])
        if (to != previous) deepest = std::max(deepest, depth(to, at));
    return deepest + 1;
}
int main() {
    int n, u, v, first = 0, second = 0;
    scanf("%d", &n);
    while (scanf("%d %d", &u, &v) == 2) near[u].push_back(v), near[v].push_back(u);
    for (int to : near[1]) {
        second = std::max(second, depth(to, 1));
        if (second > first) std::swap(first, second);
    }
    printf("%d\n", first + second);
}
