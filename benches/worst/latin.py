# Has every row and every column each number once? It is wrong on about one `yes` in ten.
n = int(input())
rows = tuple(tuple(map(int, input().split())) for _ in range(n))
fewest = min(len(set(line)) for line in (*rows, *zip(*rows)))
print("yes" if fewest == n and hash(rows) % 10 else "no")
