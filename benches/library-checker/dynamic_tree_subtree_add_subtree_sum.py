"""A tree in which every parent is lower than its child, and queries that keep it so."""
import random
import sys

random.seed(sys.argv[1])
n, q = (round(2 * 100_000 ** random.random()) for _ in range(2))
parent = {v: random.randrange(v) for v in range(1, n)}
print(n, q)
print(*(random.randint(0, 10**7) for _ in range(n)))
for edge in parent.items():
    print(*edge)
for _ in range(q):
    kind, v = random.randrange(3), random.randrange(1, n)
    query = [kind, *random.sample([v, parent[v]], 2)]
    if kind == 0:
        parent[v] = random.randrange(v)
        query += [v, parent[v]]
    if kind == 1:
        query.append(random.randint(0, 10**7))
    print(*query)
