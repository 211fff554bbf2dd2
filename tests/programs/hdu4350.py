import sys

numbers = iter(map(int, sys.stdin.read().split()))
for number in range(1, next(numbers) + 1):
    *deck, steps, left, right = [next(numbers) for _ in range(55)]
    turn = steps * (left - 1) % right
    print(f"Case #{number}:", *deck[turn:right], *deck[:turn], *deck[right:])
