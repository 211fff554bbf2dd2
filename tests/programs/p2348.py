import sys

players, cards, shuffles, player = map(int, input().split())
deck = sys.stdin.read().splitlines()
if cards < 4 * players:
    print("Error:cards not enough")
else:
    for at in range(player, 4 * players + 1, players):
        for _ in range(shuffles):
            at = cards // 2 + (at + 1) // 2 if at % 2 else at // 2
        print(deck[at - 1])
