(n, m), (effects,), *pairs = map(str.split, open(0))
factors = [0] + [{"x": 0, "-": 0.5, "=": 1, "+": 2}[effect] for effect in effects]
print(n, m)
for a, b in pairs:
    factor = factors[int(a)] * (1 if a == b else factors[int(b)])
    print(a, b, "x" if factor == 0 else "-" if factor < 1 else "=" if factor == 1 else "+")
