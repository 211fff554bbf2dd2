// For numbers.format. Too slow: its pivot is the middle item.
#include <algorithm>
#include <cstdio>
int items[200000];
void sort(int first, int last) {
    int left = first, right = last, pivot = items[(first + last) / 2];
    while (left <= right) {
        while (items[left] < pivot) left++;
        while (items[right] > pivot) right--;
        if (left <= right) std::swap(items[left++], items[right--]);
    }
    if (first < right) sort(first, right);
    if (left < last) sort(left, last);
}
int main() {
    int n;
    scanf("%d", &n);
    for (int at = 0; at < n; at++) scanf("%d", items + at);
    sort(0, n - 1);
    printf("%d\n", items[n / 2]);
}
