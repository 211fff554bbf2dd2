n, m, k = map(int, input().split())
islands, palms = [], {}
for _ in range(n):
    x, y, r = map(int, input().split())
    if all((x - a) ** 2 + (y - b) ** 2 > (r + c) ** 2 for a, b, c in islands):
        islands.append((x, y, r))
for _ in range(m):
    island, dx, dy, h = map(int, input().split())
    x, y, r = islands[(island - 1) % len(islands)]
    palms[tuple(max(-10**6, min(10**6, c + int(d * r / 1000))) for c, d in ((x, dx), (y, dy)))] = h
print(len(islands), len(palms), k)
for row in islands + [(*spot, h) for spot, h in palms.items()]:
    print(*row)
