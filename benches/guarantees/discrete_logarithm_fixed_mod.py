import sys
from math import isqrt

p, g, n = map(int, input().split())
small = [d for d in range(1, isqrt(p - 1) + 1) if (p - 1) % d == 0]
orders = {*small, *((p - 1) // d for d in small)} - {p - 1}
while any(pow(g, order, p) == 1 for order in orders):
    g = g % (p - 1) + 1
print(p, g, n)
sys.stdout.write(sys.stdin.read())
