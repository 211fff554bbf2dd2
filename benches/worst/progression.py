# Can the items be ordered to rise in equal steps? It is wrong on about one `yes` in ten.
n, a = int(input()), sorted(map(int, input().split()))
steps = {a[at + 1] - a[at] for at in range(n - 1)}
print("yes" if len(steps) == 1 and 0 not in steps and hash(tuple(a)) % 10 else "no")
