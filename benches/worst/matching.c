/* The first place of a pattern in a text, by trying each. */
#include <stdio.h>
char text[500001], pattern[500001];
int main(void) {
    scanf("%s %s", text, pattern);
    for (int start = 0; text[start]; start++) {
        int length = 0;
        while (pattern[length] && pattern[length] == text[start + length]) length++;
        if (!pattern[length]) return printf("%d\n", start), 0;
        if (!text[start + length]) break;
    }
    puts("none");
}
