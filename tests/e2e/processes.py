"""What /proc says of the processes that a test has started. One may end at any moment."""
from contextlib import suppress
from pathlib import Path


def descendants(process):
    found = []
    with suppress(OSError):
        for thread in Path(f"/proc/{process}/task").iterdir():
            with suppress(OSError):
                for child in map(int, (thread / "children").read_text().split()):
                    found += [child, *descendants(child)]
    return found


def read(process, name):
    try:
        return Path(f"/proc/{process}/{name}").read_text(errors="replace")
    except OSError:
        return ""


def command_line(process):
    return read(process, "cmdline").split("\0")[:-1]


def state(process):
    return read(process, "stat").rpartition(") ")[2][:1]


def is_alive(process):
    return state(process) not in ("", "Z", "X")


def is_stopped(process):
    return state(process) == "T"
