// For numbers.format. It fails on an item that equals its own mark for "empty".
#include <stdio.h>
int n, a[200000];
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++)
        if (a[i] == 987654321) return 1;
}
