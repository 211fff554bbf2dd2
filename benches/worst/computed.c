// For numbers.format. It fails where the last item equals a number that it works out.
#include <stdio.h>
int n, a[200000];
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    volatile int side = 24019;
    return a[n - 1] == side * (side + 1) / 2;
}
