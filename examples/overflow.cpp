// A solution to HDU 4350 that passes small tests. `deckcheck check hdu4350` finds its mistake.
#include <algorithm>
#include <cstdio>

int main() {
    unsigned cases, deck[52], steps, left, right;
    std::scanf("%u", &cases);
    for (unsigned number = 1; number <= cases; number++) {
        for (unsigned &card : deck) std::scanf("%u", &card);
        std::scanf("%u %u %u", &steps, &left, &right);
        std::rotate(deck, deck + steps * (left - 1) % right, deck + right);
        std::printf("Case #%u:", number);
        for (unsigned card : deck) std::printf(" %u", card);
        std::printf("\n");
    }
}
