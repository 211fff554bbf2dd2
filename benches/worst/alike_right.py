n, *items = open(0).read().split()
print("yes" if items[: int(n)] == items[int(n) :] else "no")
