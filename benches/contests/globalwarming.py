n = int(input())
order, sizes, costs = (input().split() for _ in range(3))
pairs = []
for size in map(int, sizes):
    clique, order = order[:size], order[size:]
    new = [(p, q) for at, p in enumerate(clique) for q in clique[:at]]
    pairs += new if len(pairs) + len(new) <= 250 else []
print(n, len(pairs))
for pair, cost in zip(pairs, costs):
    print(*pair, cost)
