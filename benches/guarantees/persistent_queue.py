sizes = {-1: 0}
print(q := int(input()))
for version in range(q):
    pops, t, x = map(int, input().split())
    pops = pops and sizes[t] > 0
    sizes[version] = sizes[t] + (-1 if pops else 1)
    print(f"1 {t}" if pops else f"0 {t} {x}")
