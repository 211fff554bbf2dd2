print(n := int(input()))
rows = [[]] + [input().split() for _ in range(2 * n - 1)]
for i in range(2 * n):
    print(*rows[i], 0, *(-int(row[i]) % 998244353 for row in rows[i + 1 :]))
