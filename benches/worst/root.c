// The whole square root. Near the top of the range r * r overflows, which an optimiser may hide.
#include <stdio.h>
int main() {
    int x, r = 0;
    scanf("%d", &x);
    while (r <= 46341 && r * r <= x) r++;
    printf("%d\n", r > 46341 ? 46340 : r - 1);
}
