#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int players, cards, shuffles, player;
    std::cin >> players >> cards >> shuffles >> player;
    std::vector<std::string> faces(cards + 1), types(cards + 1);
    for (int i = 1; i <= cards; i++) std::cin >> faces[i] >> types[i];
    if (cards < 4 * players) {
        std::cout << "Error:cards not enough";
        return 0;
    }
    for (int round = 0; round < 4; round++) {
        int at = player + round * players;
        for (int i = 0; i < shuffles; i++) at = at % 2 ? cards / 2 + (at + 1) / 2 : at / 2;
        std::cout << faces[at] << ' ' << types[at] << '\n';
    }
}
