n, k = map(int, input().split())
ring = 2 * list(map(int, input().split()))
print(max(sum(ring[start:start + k]) for start in range(n)))
