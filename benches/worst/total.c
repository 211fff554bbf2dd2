// For numbers.format. It fails where a sum of several items is exactly the modulus.
#include <stdio.h>
int n, a[200000];
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    long long sum = 0;
    for (int i = 0; i < n; i++) sum += a[i];
    return n > 2 && sum == 1000000007;
}
