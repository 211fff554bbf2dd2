// For picks.format. Wrong: it takes every other item.
#include <algorithm>
#include <cstdio>
int main() {
    long long n, item, sums[2] = {};
    for (scanf("%lld", &n); n-- && scanf("%lld", &item);) sums[n % 2] += item;
    printf("%lld\n", std::max(sums[0], sums[1]));
}
