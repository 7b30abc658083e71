"""A gomoku engine to start from. Make worth() cleverer, and send this file in.

The referee writes one command a line, and reads the answers. Print your own notes to standard
error: your page shows them for each game. Points are x,y, counted from 0.
"""
import random
import sys

EMPTY, MINE, THEIRS = 0, 1, 2
Board = dict[tuple[int, int], int]


def run_length(board: Board, x: int, y: int, dx: int, dy: int, owner: int) -> int:
    """How many of the owner's stones follow the point in one direction."""
    length = 0
    while board.get((x + (length + 1) * dx, y + (length + 1) * dy)) == owner:
        length += 1
    return length


def worth(board: Board, x: int, y: int) -> float:
    """A point is good if it lengthens a row of ours, or blocks one of theirs."""
    total = random.random()
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        for owner, weight in ((MINE, 5), (THEIRS, 1)):
            row = run_length(board, x, y, dx, dy, owner) + run_length(board, x, y, -dx, -dy, owner)
            total += weight * 10 ** min(row, 4)
    return total


def play(board: Board, size: int) -> str:
    free = [point for point, owner in board.items() if owner == EMPTY]
    if len(free) == len(board):
        free = [(size // 2, size // 2)]
    x, y = max(free, key=lambda point: worth(board, *point))
    board[x, y] = MINE
    return f"{x},{y}"


def main() -> None:
    board: Board = {}
    size = 0
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command in ("START", "RESTART", "BOARD"):
            size = int(rest or size)
            board = {(x, y): EMPTY for x in range(size) for y in range(size)}
            if command != "BOARD":
                print("OK", flush=True)
        elif command.count(",") == 2:  # a stone, between BOARD and DONE
            x, y, owner = map(int, command.split(","))
            board[x, y] = owner
        elif command in ("BEGIN", "TURN", "DONE"):
            if command == "TURN":
                x, y = map(int, rest.split(","))
                board[x, y] = THEIRS
            print(play(board, size), flush=True)
        elif command == "ABOUT":
            print('name="starter", version="1"', flush=True)
        elif command == "END":
            break
        elif command not in ("INFO", ""):  # INFO tells the time and the rule, and wants no answer
            print("UNKNOWN", command, flush=True)


if __name__ == "__main__":
    main()
