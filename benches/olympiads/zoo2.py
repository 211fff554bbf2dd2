n, k, m = map(int, input().split())
groups = [list(map(int, input().split()))[1:] for _ in range(m)]
fits = lambda a, b: a != b and not any(a in group and b in group for group in groups)
ways = [[1] * k]
while len(ways) < n:
    ways.append([sum(ways[-1][b] for b in range(k) if fits(a, b)) for a in range(k)])
print(max(cages for cages, last in enumerate(ways, 1) if sum(last) <= 2e9), k, m)
for group in groups:
    print("".join(chr(65 + species) for species in group))
