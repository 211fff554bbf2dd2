(n, total), order = map(int, input().split()), map(int, input().split())
lines, bet = [], 0
for _ in range(n):
    name, more, chosen = input().split()
    bet = max(1, 2 * bet + int(more))
    total += bet * int(chosen)
    lines.append(f"{name} {bet}")
print(n, max(1, total))
print(*(lines[place - 1] for place in order), sep="\n")
