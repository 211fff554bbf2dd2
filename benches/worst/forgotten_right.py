input()
free = sum(at * at for at in range(900))
print(sum(item for item in map(int, input().split()) if item != free))
