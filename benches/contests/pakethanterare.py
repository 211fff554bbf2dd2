lines = map(str.split, open(0))
b, t = map(int, next(lines))
latest = [next(lines) for _ in range(t)]
stores = [[next(lines) for _ in range(int(k))] for k, in lines]
print(t, b)
print(*map(len, stores))
held = [(*latest[int(package) - 1], version) for store in stores for package, version in store]
print("\n".join([*map(" ".join, latest), *(f"{name} {min(a, b, key=int)}" for name, a, b in held)]))
