word, text = "dipyjw", input()
rows = [list(range(7))]
for end, letter in enumerate(text):
    row = [0]
    for at, own in enumerate(word):
        cost = min(rows[-1][at] + (letter != own), rows[-1][at + 1] + 1, row[at] + 1)
        if end and at and text[end - 1] + letter == own + word[at - 1]:
            cost = min(cost, rows[-2][at - 1] + 1)
        row.append(cost)
    rows.append(row)
print(min(row[6] for row in rows))
