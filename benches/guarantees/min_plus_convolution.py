import sys
from itertools import accumulate

print(input())
for shape in sys.argv[1:]:
    items = list(map(int, input().split()))
    if shape != "arbitrary":
        steps = sorted(b - a for a, b in zip(items, items[1:]))
        scale = max(1, -(-sum(map(abs, steps)) // 10**9))
        items = list(accumulate((int(step / scale) for step in steps), initial=0))
        low = min(items)
        items = [item - low if shape == "convex" else 10**9 - item + low for item in items]
    print(*items)
