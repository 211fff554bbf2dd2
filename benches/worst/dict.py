input()
counts = {}
for item in map(int, input().split()):
    counts[item] = counts.get(item, 0) + 1
print(max(counts.values()))
