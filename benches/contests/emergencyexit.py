n, m, door, cell = input().split()
n, m = int(n), int(m)
rows = [list("#" + row + "#") for row in ["#" * m, *(input() for _ in range(n)), "#" * m]]
doors = [(r, c) for r in (0, n + 1) for c in range(1, m + 1)]
doors += [(r, c) for c in (0, m + 1) for r in range(1, n + 1)]
r, c = doors[int(door)]
rows[r][c] = cell
print(n + 2, m + 2)
print("\n".join(map("".join, rows)))
