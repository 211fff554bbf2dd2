# A checker for order.format. It gets three files: the input, the output and the reference's.
import sys

n, m, *ends = map(int, open(sys.argv[1]).read().split())
order = open(sys.argv[2]).read().split()
place = {task: index for index, task in enumerate(order)}
if sorted(order) != sorted(str(task) for task in range(1, n + 1)):
    sys.exit("the output does not list each task once")
for u, v in zip(ends[::2], ends[1::2]):
    if place[str(u)] > place[str(v)]:
        sys.exit(f"{u} must come before {v}")
