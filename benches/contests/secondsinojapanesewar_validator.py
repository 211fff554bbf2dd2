# The statement promises a cycle through one of the candidates. This speaks Kattis's protocol.
n, m, p, *numbers = map(int, open(0).read().split())
near = [set() for _ in range(n)]
for u, v in zip(numbers[m::2], numbers[m + 1 :: 2]):
    near[u].add(v)
    near[v].add(u)


def is_on_a_cycle(town):
    seen = {town}
    for start in near[town]:
        if start in seen:
            return True
        wave = {start}
        while wave:
            seen |= wave
            wave = set().union(*(near[it] for it in wave)) - seen
    return False


raise SystemExit(42 if any(map(is_on_a_cycle, numbers[:m])) else 43)
