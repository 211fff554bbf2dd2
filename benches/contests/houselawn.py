size, mowers = input().split()
print(size, mowers)
for _ in range(int(mowers)):
    print(*input().split(), sep=",")
