"""An engine whose move depends only on the position and its arguments, and that says a few things.
usage: steady.py SEED [crash=STONES] [illegal=STONES] [hang=STONES] [score=N] [log=FILE]"""
import sys
import zlib

seed = sys.argv[1]
options = dict(word.split("=") for word in sys.argv[2:])
stones = []
size = 0


def row_length(own, x, y):
    longest = 0
    for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
        length = 1
        for sign in 1, -1:
            step = sign
            while (x + step * dx, y + step * dy) in own:
                length, step = length + 1, step + sign
        longest = max(longest, length)
    return longest


def choose():
    own, mix = set(stones[len(stones) % 2::2]), zlib.crc32(f"{seed}{stones}".encode())
    free = [(x, y) for x in range(size) for y in range(size) if (x, y) not in stones]
    greed = {"aimless": 0, "timid": -1}.get(seed, mix % 3)
    return max(free, key=lambda point: (greed * row_length(own, *point),
                                        (mix * (point[0] * 31 + point[1] + 7)) % 1009))


def move():
    count = str(len(stones))
    if options.get("crash") == count:
        sys.exit(3)
    if options.get("hang") == count:
        return
    point = stones[0] if options.get("illegal") == count else choose()
    print(f"MESSAGE looking at {count} stones\nMESSAGE done")
    if "score" in options:
        print(f"MESSAGE Speed 1K | Depth 7-8 | Eval {options['score']} | Node 10 | Time 8ms")
    stones.append(point)
    print("%d,%d" % point)


for line in sys.stdin:
    if "log" in options:
        with open(options["log"], "a") as log:
            log.write(line)
    command, _, rest = line.strip().partition(" ")
    if command == "ABOUT":
        print(f'name="Steady {seed}", version="1", author="nobody"')
    elif command == "START":
        size, stones = int(rest), []
        print("OK")
    elif command == "BOARD":
        stones = []
    elif "," in command or command == "TURN":
        stones.append(tuple(map(int, (rest or command).split(",")[:2])))
    elif command == "END":
        break
    if command in ("BEGIN", "TURN", "DONE"):
        move()
    sys.stdout.flush()
