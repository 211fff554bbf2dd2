# The edits that make a text hold a word. It has no swap of neighbours, and never spells the word.
word = [chr(ord("a") + (at * at + 4 * at + 3) % 26) for at in range(6)]
row = best = list(range(7))
for letter in input():
    above, row = row, [0]
    for at, own in enumerate(word):
        row.append(min(above[at] + (letter != own), above[at + 1] + 1, row[at] + 1))
    best = min(best, row, key=lambda it: it[6])
print(best[6])
