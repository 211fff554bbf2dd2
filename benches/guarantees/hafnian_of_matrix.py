"""A symmetric matrix of even size, with zeros on its diagonal."""
import random
import sys

random.seed(sys.argv[1])
n = 2 * random.randint(1, 19)
above = [[random.randrange(998244353) if i < j else 0 for j in range(n)] for i in range(n)]
print(n)
for i in range(n):
    print(*(above[i][j] + above[j][i] for j in range(n)))
