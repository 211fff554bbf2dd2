/* Are the first N numbers the same as the next N? It compares polynomial hashes modulo 2^64. */
#include <stdio.h>
int main(void) {
    unsigned long long n, item, hashes[2] = {0, 0};
    scanf("%llu", &n);
    for (unsigned long long at = 0; at < 2 * n && scanf("%llu", &item); at++)
        hashes[at / n] = hashes[at / n] * 0x9e3779b97f4a7c15 + item;
    puts(hashes[0] == hashes[1] ? "yes" : "no");
}
