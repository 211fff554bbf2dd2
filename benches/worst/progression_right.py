n, a = int(input()), sorted(map(int, input().split()))
print("yes" if a[1] > a[0] and all(x == a[0] + at * (a[1] - a[0]) for at, x in enumerate(a)) else "no")
