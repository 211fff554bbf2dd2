// For a.html. Wrong: it forgets that the last box stands beside the first.
#include <algorithm>
#include <cstdio>
long long before[200001];
int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 1; i <= n; i++) scanf("%lld", &before[i]), before[i] += before[i - 1];
    long long best = before[k];
    for (int i = k; i <= n; i++) best = std::max(best, before[i] - before[i - k]);
    printf("%lld\n", best);
}
