(n, m, s), *edges = (list(map(int, line.split())) for line in open(0))
around, reached, seen = [[] for _ in range(n)], [s], {s}
for edge in edges:
    around[edge[0]].append(edge)
    around[edge[1]].append(edge)
for u in reached:
    for edge in around[u]:
        if (v := edge[0] + edge[1] - u) not in seen:
            edge[:2] = u, v
            seen.add(v)
            reached.append(v)
for line in [(n, m, s), *edges]:
    print(*line)
