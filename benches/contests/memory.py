n, k, *deck = map(int, open(0).read().split())
print(n, k)
print(*((card + 1) // 2 for card in deck[:k]))
