text = list(input() * 3)
place, letter = input().split()
text[int(place) - 1] = letter
print("".join(text))
