print(n := int(input()))
rows = [[]] + [input().split() for _ in range(n - 1)]
for i in range(n):
    print(*rows[i], 0, *(row[i] for row in rows[i + 1 :]))
