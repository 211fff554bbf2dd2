"""For guess.format, by testlib's protocol. It says N, and answers `? y` with `<`, `=` or `>`,
as x stands to y. The solution ends with `! x`."""
import sys

n, x = map(int, open(sys.argv[1]).read().split())
print(n, flush=True)
for asked, line in enumerate(sys.stdin):
    words = line.split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit("expected `? y` or `! x`")
    y = int(words[1])
    if words[0] == "!":
        sys.exit(0 if y == x else f"x is {x}, not {y}")
    if asked == 30:
        sys.exit("more than 30 questions")
    print("<" if x < y else ">" if x > y else "=", flush=True)
sys.exit("the solution gave no answer")
