def name(number):
    return "".join(chr(ord("a") + int(digit)) for digit in number)


_, n, start = input().split()
print(n, name(start), sep="\n")
for _ in range(int(n)):
    print(*map(name, input().split()))
