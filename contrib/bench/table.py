"""The figures as a Markdown table, under a line that describes the machine."""
import os
import platform
import re
from pathlib import Path
from typing import NamedTuple, Optional


class Row(NamedTuple):
    what: str
    figure: str
    target: str = ""
    is_met: Optional[bool] = None
    floor: str = ""
    peer: str = ""


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{core_count()} cores of {model[1] if model else platform.machine()}, "
            f"{memory / 2**30:.0f} GiB, Linux {platform.release().split('-')[0]}, "
            f"load {os.getloadavg()[0]:.1f} at the start")


def heading(runs: int, scale: float) -> str:
    shrunk = f", at {scale:g} of the full workloads" if scale != 1 else ""
    return (f"Measured on {machine()}. Medians of {runs} run{'s' * (runs != 1)}{shrunk}.\n\n"
            "| what | gomokud | floor | c-gomoku-cli | target | met |\n|---|---|---|---|---|---|")


def line(row: Row, is_judged: bool) -> str:
    met = {True: "yes", False: "**no**", None: ""}[row.is_met if is_judged else None]
    return "| " + " | ".join((row.what, row.figure, row.floor, row.peer, row.target, met)) + " |"
