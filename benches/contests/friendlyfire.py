n, m = map(int, input().split())
ships, end, kept = [tuple(map(int, input().split())) for _ in range(m)], {}, set()
for x1, x2, y in sorted(ships):
    if end.get(y, -n - 1) < x1:
        end[y] = x2
        kept.add((x1, x2, y))
print(n, len(kept))
print("".join("%d %d %d\n" % ship for ship in dict.fromkeys(ships) if ship in kept), end="")
