print(t := int(input()))
for _ in range(2 * t):
    kept, basis = [], []
    for vector in map(int, input().split()[1:]):
        rest = vector
        for other in basis:
            rest = min(rest, rest ^ other)
        if rest:
            kept.append(vector)
            basis.append(rest)
    print(len(kept), *kept)
