# For tree.format: walks every path from every vertex.
n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)
walks, longest = [(start, 0, 0) for start in range(1, n + 1)], 0
while walks:
    at, previous, edges = walks.pop()
    longest = max(longest, edges)
    walks += [(to, at, edges + 1) for to in near[at] if to != previous]
print(longest)
