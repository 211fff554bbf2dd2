width, height = map(int, input().split())
print(width, height)
for _ in range(height):
    numbers, end, blocks = list(map(int, input().split())), 0, []
    for gap, length in zip(numbers[1::2], numbers[2::2]):
        if end + gap < width:
            blocks += [end + gap, min(length, width - end - gap)]
            end = sum(blocks[-2:])
    print(len(blocks) // 2, *blocks)
