# A solution to the problem in max_sum.rs, with a mistake: it allows the empty stretch.
input()
best = ending_here = 0
for item in map(int, input().split()):
    ending_here = max(ending_here + item, 0)
    best = max(best, ending_here)
print(best)
