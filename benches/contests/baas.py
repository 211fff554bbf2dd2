n, times = int(input()), input()
needs = [list(map(int, input().split()))[1:] or [1] * (step > 0) for step in range(n)]
needs[-1] += sorted(set(range(1, n)).difference(*needs))
print(n, times, sep="\n")
for steps in needs:
    print(len(steps), *steps)
