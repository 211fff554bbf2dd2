for line in open(0):
    kind, *rest = line.split()
    if kind == "DECODE_PATH":
        side, path, near, far = rest[0], [], 0, 1
        for run in map(int, rest[2:]):
            near, far = far, near + far * run
            if near + far > 10**9:
                break
            path += [side, run]
            side = "L" if side == "R" else "R"
        rest = [len(path) // 2, *path]
    print(kind, *rest)
