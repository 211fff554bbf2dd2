from math import gcd

p, sides, product = int(input().split()[0]), [], 1
for wished in map(int, input().split()):
    if 1 < (side := gcd(wished, p - 1)) <= 2**18 // product:
        sides.append(side)
        product *= side
print(p, len(sides))
print(*sides)
for items in input().split(), input().split():
    print(*(items[i % len(items)] for i in range(product)))
