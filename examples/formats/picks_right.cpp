// For picks.format: the best sums with the last item taken, and with it left.
#include <algorithm>
#include <cstdio>
int main() {
    long long n, item, taken = 0, left = 0;
    for (scanf("%lld", &n); n-- && scanf("%lld", &item);) {
        long long best = std::max(taken, left);
        taken = left + item, left = best;
    }
    printf("%lld\n", std::max(taken, left));
}
