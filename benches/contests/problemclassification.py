count, *lines = open(0).read().splitlines()
print(count)
for line in lines[: int(count)]:
    name, _, *words = line.split()
    print(name, len(set(words)), *dict.fromkeys(words))
print(*lines[int(count) :], sep="\n")
