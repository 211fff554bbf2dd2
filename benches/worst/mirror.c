// For numbers.format. It fails on a list that strictly rises and then falls the same way.
#include <stdio.h>
int n, a[200000];
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    int is_mirrored = n >= 6;
    for (int i = 0; 2 * i + 2 < n; i++) is_mirrored &= a[i] == a[n - 1 - i] && a[i] + 1000 < a[i + 1];
    return is_mirrored;
}
