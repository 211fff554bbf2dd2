// Too slow: it links by index, and compresses no path.
#include <algorithm>
#include <cstdio>
#include <vector>
int up[200001];
int root(int at) {
    while (up[at]) at = up[at];
    return at;
}
int main() {
    int n, q, kind, a, b;
    scanf("%d %d", &n, &q);
    while (q-- && scanf("%d %d %d", &kind, &a, &b)) {
        a = root(a), b = root(b);
        if (kind == 2) puts(a == b ? "YES" : "NO");
        else if (a != b) up[std::max(a, b)] = std::min(a, b);
    }
}
