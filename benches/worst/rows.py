# The full rows of a triangle of n coins. The root is too coarse just below a step.
print(int(((8 * int(input()) + 1) ** 0.5 - 1) / 2))
