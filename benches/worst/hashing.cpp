// For numbers.format. Too slow: the numbers may all fall into one bucket.
#include <cstdio>
#include <unordered_set>
int main() {
    int n, item;
    std::unordered_set<int> seen;
    for (scanf("%d", &n); n-- && scanf("%d", &item);) seen.insert(item);
    printf("%zu\n", seen.size());
}
