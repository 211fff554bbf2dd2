#include <stdio.h>

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int number = 1; number <= cases; number++) {
        int deck[52], left, right;
        long long steps;
        for (int i = 0; i < 52; i++)
            if (scanf("%d", &deck[i]) != 1) return 1;
        if (scanf("%lld %d %d", &steps, &left, &right) != 3) return 1;
        int turn = steps * (left - 1) % right;
        printf("Case #%d:", number);
        for (int i = 0; i < 52; i++) printf(" %d", deck[i < right ? (i + turn) % right : i]);
        printf("\n");
    }
    return 0;
}
