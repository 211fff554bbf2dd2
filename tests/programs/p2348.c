#include <stdio.h>

static char faces[100001][3], types[100001][3];

int main(void) {
    int players, cards, shuffles, player;
    if (scanf("%d %d %d %d", &players, &cards, &shuffles, &player) != 4) return 1;
    for (int i = 1; i <= cards; i++)
        if (scanf("%2s %2s", faces[i], types[i]) != 2) return 1;
    if (cards < 4 * players) {
        puts("Error:cards not enough");
        return 0;
    }
    for (int round = 0; round < 4; round++) {
        int at = player + round * players;
        for (int i = 0; i < shuffles; i++) at = at % 2 ? cards / 2 + (at + 1) / 2 : at / 2;
        printf("%s %s\n", faces[at], types[at]);
    }
    return 0;
}
