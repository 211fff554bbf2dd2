// Wrong: it always takes the largest coin that still fits.
#include <algorithm>
#include <cstdio>

int main() {
    int n, taken = 0;
    long long price, coins[16];
    scanf("%d %lld", &n, &price);
    for (int i = 0; i < n; i++) scanf("%lld", coins + i);
    std::sort(coins, coins + n);
    for (int i = n - 1; i >= 0; i--)
        if (coins[i] <= price) price -= coins[i], taken++;
    printf("%d\n", taken);
}
