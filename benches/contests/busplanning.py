n, k, c = map(int, input().split())
names = [input() for _ in range(n)]
print(n, k, c)
print(*names, sep="\n")
for _ in range(k):
    print(*(names[int(kid) - 1] for kid in input().split()))
