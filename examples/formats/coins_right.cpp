// The fewest coins that pay the price exactly, by trying every set of them.
#include <cstdio>

int main() {
    int n, fewest = 99;
    long long price, coins[16];
    scanf("%d %lld", &n, &price);
    for (int i = 0; i < n; i++) scanf("%lld", coins + i);
    for (int set = 1; set < 1 << n; set++) {
        long long sum = 0;
        for (int i = 0; i < n; i++) sum += (set >> i & 1) * coins[i];
        if (sum == price && __builtin_popcount(set) < fewest) fewest = __builtin_popcount(set);
    }
    printf("%d\n", fewest);
}
