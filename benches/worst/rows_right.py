import math

print((math.isqrt(8 * int(input()) + 1) - 1) // 2)
