// For picks.format. Too slow: for each item it tries every one that could come before.
#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
    int n;
    scanf("%d", &n);
    std::vector<long long> best(n);
    for (int last = 0; last < n; last++) {
        long long item, before = 0;
        scanf("%lld", &item);
        for (int other = 0; other + 1 < last; other++) before = std::max(before, best[other]);
        best[last] = before + item;
    }
    printf("%lld\n", *std::max_element(best.begin(), best.end()));
}
