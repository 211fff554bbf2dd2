n, x, wishes = open(0).read().split()
print(n, x, sep="\n")
cups = 0
for left, wish in zip(range(int(n), 0, -1), wishes):
    change = -1 if cups == left or cups and wish == "E" else int(wish == "A" and cups + 1 < left)
    cups += change
    print(("PASS", "ADD", "EAT")[change])
