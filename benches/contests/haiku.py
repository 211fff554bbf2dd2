syllables = [input() for _ in range(int(input()))]
print(len(set(syllables)))
print(*dict.fromkeys(syllables), sep="\n")
for _ in range(3):
    line, (_, *parts) = "", map(int, input().split())
    for pick, blank in zip(parts[::2], parts[1::2]):
        longer = line + " " * blank + syllables[pick - 1]
        line = longer.lstrip() if len(longer) <= 100 else line
    print(line)
