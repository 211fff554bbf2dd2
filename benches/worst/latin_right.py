n = int(input())
rows = [input().split() for _ in range(n)]
cells = [(row, column, rows[row][column]) for row in range(n) for column in range(n)]
print("yes" if len({it[1:] for it in cells}) == len({it[::2] for it in cells}) == n * n else "no")
