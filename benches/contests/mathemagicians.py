n, before, after = input(), input(), input()
if before == after:
    after = after[:-1] + "BR"[after[-1] == "B"]
print(n, before, after, sep="\n")
