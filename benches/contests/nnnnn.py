from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

n = input()
print(Context(prec=MAX_PREC, Emax=MAX_EMAX).multiply(Decimal(n), len(n)))
