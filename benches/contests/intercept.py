first, *links = open(0)
n, m, s, t = first.split()
print(n, m)
print(*links, s, " ", t, sep="")
