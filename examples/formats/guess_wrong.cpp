// For guess.format. Wrong: after a `<` it drops one number too many.
#include <iostream>
int main() {
    int low = 1, high;
    std::cin >> high;
    while (low < high) {
        int middle = low + (high - low) / 2;
        char reply;
        std::cout << "? " << middle << std::endl;
        std::cin >> reply;
        if (reply == '=') low = high = middle;
        if (reply == '>') low = middle + 1;
        if (reply == '<') high = middle - 2;
    }
    std::cout << "! " << low << std::endl;
}
