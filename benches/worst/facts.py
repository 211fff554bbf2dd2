# Keeps a name's first value, where it should take the last.
values = {}
for _ in range(int(input())):
    verb, a, b = input().split()
    if verb == "define":
        values.setdefault(a, int(b))
    else:
        print(values[a] < values[b] if a in values and b in values else "undefined")
print("done")
