n, *ends = map(int, open(0).read().split())
pairs = []
for b in range(n):
    crossed = [(a + 1, b + 1) for a in range(b) if ends[a] > ends[b]]
    if len(pairs) + len(crossed) > 10000:
        break
    pairs += crossed
print(n, len(pairs))
for pair in pairs:
    print(*pair)
