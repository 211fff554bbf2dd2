text = input()
print(sum(text.startswith("ab ba", at) for at in range(len(text))))
