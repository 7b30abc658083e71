"""An engine whose play and faults are given on its command line. With none, it is a correct engine
that fills the board without ever making five.

The tests start it some thousand times, so it imports little: argparse would double its cost."""
import os
import sys
import time


class settings:
    """Each is an option, such as `--no-swap2 exit`; those that are False take no value."""
    log = None  # append each line received to this file
    wins = False  # make five in the top rows
    think = "0"  # seconds for each move
    dialect = "plain"  # or owners
    no_swap2 = None  # unknown, silent, exit or as-board
    second = "swap"  # or stay, or add
    last = "swap"  # or stay
    # `--on EVENT PYTHON` runs code at launch, at a command such as START, at each move or at moveN.
    # `handled()` in it suppresses the usual answer.
    on = []
    # Without it, the trials before a tournament see no move event and no thinking, and the log has
    # only their START and SWAP2BOARD.
    always = False


def read_options(words):
    for word in words:
        name = word.removeprefix("--").replace("-", "_")
        if name == "on":
            settings.on.append((next(words), next(words)))
        else:
            setattr(settings, name, getattr(settings, name) is False or next(words))


stones = []
size = moves = 0
was_handled = in_trial = False
unlogged = []


def say(text, end="\n"):
    sys.stdout.write(text + end)
    sys.stdout.flush()


def handled():
    global was_handled
    was_handled = True


def hang():
    while True:
        time.sleep(60)


def die():
    import signal
    os.kill(os.getpid(), signal.SIGSEGV)


def once(marker):
    """True in only the first process to ask."""
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
        return True
    except FileExistsError:
        return False


def happen(*events):
    global was_handled
    was_handled = False
    for event, code in settings.on:
        if event in events:
            exec(code, globals())
    return was_handled


def record(line):
    """The limits come before the line that tells a trial from a game, and so wait for it."""
    unlogged.append(line)
    if line.startswith(("INFO timeout_", "INFO max_memory")):
        return
    with open(settings.log, "a", newline="") as log:
        log.writelines(each for each in unlogged if not in_trial or each.startswith("SWAP2"))
    unlogged.clear()


def hear():
    global in_trial
    line = sys.stdin.buffer.readline().decode()
    in_trial |= line.strip() == "INFO game_type 1" and not settings.always
    if settings.log:
        record(line)
    if not line:
        happen("eof")
        sys.exit(0)
    return line.strip()


def take_point():
    colour = len(stones) % 2
    row = [(x, size - 1 - colour) for x in range(size)] if settings.wins else []
    board = [(x, y) for y in range(size) for x in range(size)]
    harmless = [(x, y) for x, y in board if (x // 2 + y) % 2 == colour]
    stones.append(next(point for point in row + harmless + board if point not in stones))
    return "%d,%d" % stones[-1]


def answer(count=1):
    global moves
    moves += 1
    time.sleep(0 if in_trial else float(settings.think))
    if in_trial or not happen("move", f"move{moves}"):
        say(" ".join(take_point() for _ in range(count)) if count else "SWAP")


def read_stones(fields):
    lines = [line.split(",") for line in iter(hear, "DONE")]
    stones[:] = [(int(line[0]), int(line[1])) for line in lines]
    return all(len(line) == fields for line in lines)


def swap2():
    if settings.no_swap2 == "exit":
        sys.exit(0)
    understood = read_stones(3 if settings.dialect == "owners" else 2)
    if settings.no_swap2 == "as-board":
        answer()
    elif settings.no_swap2 == "unknown" or not understood:
        say("UNKNOWN command")
    elif not settings.no_swap2:
        choice = {0: "open", 3: settings.second, 5: settings.last}[len(stones)]
        answer({"open": 3, "swap": 0, "stay": 1, "add": 2}[choice])


def obey(command, rest):
    global size
    if command in ("START", "RESTART"):
        size = int(rest or size)
        stones.clear()
        say("OK")
    elif command == "SWAP2BOARD":
        swap2()
    elif command in ("BEGIN", "TURN", "BOARD"):
        if command == "TURN":
            stones.append(tuple(map(int, rest.split(","))))
        elif command == "BOARD":
            read_stones(3)
        answer()
    elif command == "ABOUT":
        say('name="scripted", version="1"')
    elif command == "END":
        sys.exit(0)
    elif command != "INFO":
        say("UNKNOWN command")


read_options(iter(sys.argv[1:]))
happen("launch")
while True:
    command, _, rest = hear().partition(" ")
    if not happen(command):
        obey(command, rest)
