n, a, r = map(int, input().split())
seen, point = set(), a
while len(seen) < n and point not in seen:
    seen.add(point)
    point = point * r % 998244353
print(len(seen), a, r)
print(*input().split()[: len(seen)])
