n, coins, used = input(), input(), input()
print(n, sum(int(coin) * int(times) for coin, times in zip(coins.split(), used.split())))
print(coins)
