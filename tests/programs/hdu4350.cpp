#include <algorithm>
#include <iostream>

int main() {
#ifndef ONLINE_JUDGE
    return 1;
#endif
    int cases;
    std::cin >> cases;
    for (int number = 1; number <= cases; number++) {
        int deck[52], steps, left, right;
        for (int &card : deck) std::cin >> card;
        std::cin >> steps >> left >> right;
        std::rotate(deck, deck + steps % right * (left - 1) % right, deck + right);
        std::cout << "Case #" << number << ":";
        for (int card : deck) std::cout << ' ' << card;
        std::cout << " \r\n";
    }
}
