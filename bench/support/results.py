"""Reads the lines that record.m and timing.py print."""

import fileinput


def duration(seconds):
    for unit, scale in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.9995 * scale or unit == "µs":
            return f"{seconds / scale:.3g} {unit}"


def read(logs):
    """Gives times[work][who] and the bytes moved[work], from LOGS or else standard input.

    A later line replaces an earlier one. Lines of other kinds are passed on.
    """
    times, moved = {}, {}
    for line in fileinput.input(logs):
        if not line.startswith("result\t"):
            print(line, end="", flush=True)
            continue
        _, work, who, seconds, size = line.rstrip("\n").split("\t")
        times.setdefault(work, {})[who] = float(seconds)
        moved[work] = max(moved.get(work, 0), int(size))
    return times, moved


def print_table(heads, rows):
    for cells in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(cells) + " |")
