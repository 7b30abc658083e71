"""A stand-in for a TRF pairing program: pairer.py BEHAVIOUR REQUEST -p ANSWER."""
import sys
import time
from pathlib import Path


def pairings(waiting, met):
    """From the bottom up, unlike the daemon's own. Player 0 is the bye."""
    if not waiting:
        yield []
    for other in waiting[1:]:
        if other not in met[waiting[0]]:
            rest = [player for player in waiting[1:] if player != other]
            yield from ([(waiting[0], other), *pairs] for pairs in pairings(rest, met))


def main(behaviour, request, flag, answer):
    assert flag == "-p"
    Path(__file__).with_name("asked").touch()
    if behaviour == "fail":
        sys.exit("no valid pairing\x1b[2J")
    if behaviour == "hang":
        time.sleep(3600)
    met = {int(line[4:8]): {int(line[at:at + 4]) for at in range(91, len(line), 10)}
           for line in Path(request).read_text().splitlines() if line.startswith("001")}
    players = sorted(met, reverse=True) + [0] * (len(met) % 2)
    pairs = next(pairings(players, dict.fromkeys(met, ()) if behaviour == "repeat" else met))
    if behaviour != "silent":
        Path(answer).write_text(f"{len(pairs)}\n" + "".join(f"{a} {b}\n" for a, b in pairs))


if __name__ == "__main__":
    main(*sys.argv[1:])
