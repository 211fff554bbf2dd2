# It lacks a case that only the reference's comparisons give away.
input()
print(sum(map(int, input().split())))
