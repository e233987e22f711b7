"""Turns the result lines of the whole programs into Markdown tables, and a chart."""

import argparse
import html
import math
import statistics

from results import duration, print_table, read

PEERS = ("CuPy", "PyTorch", "torch.compile")
# How the peers' results reach the host: its name, their runners' suffix, and its colour.
DOWNLOADS = (("ordinary", "", "#2a6fb0"), ("pinned", ", pinned", "#e08a2e"))


def speedups(times, suffix):
    """The time of the faster eager peer over the package's, where all three were measured."""
    eager = [peer + suffix for peer in PEERS[:2]]
    return {
        name: min(row[peer] for peer in eager) / row["package"]
        for name, row in times.items()
        if all(who in row for who in ("package", *eager))
    }


def report(times, memory, suffix):
    ratios = speedups(times, suffix)
    own = ["package", "kernels", "transfers"] if suffix else ["CPU", "package"]
    runners = [*own, *(peer + suffix for peer in PEERS)]
    runners = [who for who in runners if any(who in row for row in times.values())]
    rows = [
        [name, *(duration(row[who]) if who in row else "" for who in runners)]
        + [f"{ratios[name]:.2f}" if name in ratios else ""]
        for name, row in sorted(times.items())
    ]
    print_table(["Program", *runners, "Faster eager peer / package"], rows)
    if ratios:
        mean, worst = statistics.geometric_mean(ratios.values()), min(ratios, key=ratios.get)
        print(f"\nWith the peers' results in {memory} memory, the geometric mean of {len(ratios)}")
        print(f"programs is {mean:.2f}, and the lowest is {worst} at {ratios[worst]:.2f}.")
    print()


def report_first_runs(times):
    runners = ("package", "first run", "libraries loaded", "PyTorch's first run")
    rows = {name: row for name, row in sorted(times.items()) if "first run" in row}
    if not rows:
        return
    cells = [[name, *(duration(row[who]) if who in row else "" for who in runners)]
             for name, row in rows.items()]
    print_table(["Program", *runners], cells)
    ratios = [row[runners[3]] / row["first run"] for row in rows.values() if runners[3] in row]
    if ratios:
        print(f"\nFirst runs are {statistics.geometric_mean(ratios):.2f} times as fast as PyTorch's.")
    print()


def chart(times):
    """Bars on a logarithmic axis, which start from equal speed."""
    series = [speedups(times, suffix) for _, suffix, _ in DOWNLOADS]
    names = sorted(set.intersection(*map(set, series)), key=series[0].get, reverse=True)
    if not names:
        raise SystemExit("The chart needs the times of the package, CuPy and PyTorch.")
    for ratios in series:
        ratios["geometric mean"] = statistics.geometric_mean(ratios[name] for name in names)
    names.append("geometric mean")
    powers = [0, *(math.log2(ratios[name]) for ratios in series for name in names)]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    left, span, top, pitch = 170, 500, 70, 28
    bottom = top + pitch * len(names)

    def place(ratio):
        return round(left + span * (math.log2(ratio) - low) / (high - low), 1)

    def text(x, y, words, anchor="start"):
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{html.escape(words)}</text>'

    def box(x, y, width, height, colour):
        return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'

    size = f'width="{left + span + 50}" height="{bottom + 30}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    yield f'<rect {size} fill="white"/>'
    yield text(left, 22, "The package's speed over the faster of CuPy and eager PyTorch")
    for power in range(low, high + 1):
        yield box(place(2**power), top, 1, bottom - top, "#ddd" if power else "#333")
        yield text(place(2**power), bottom + 18, f"{2**power:g}×", "middle")
    for row, name in enumerate(names):
        yield text(left - 10, top + pitch * row + 18, name, "end")
    for k, ((memory, _, colour), ratios) in enumerate(zip(DOWNLOADS, series)):
        yield box(left + 250 * k, 38, 11, 11, colour)
        yield text(left + 250 * k + 16, 48, f"Peers' results in {memory} memory")
        for row, name in enumerate(names):
            start, end = sorted((place(1), place(ratios[name])))
            y = top + pitch * row + 3 + 11 * k
            yield box(start, y, end - start, 11, colour)
            yield text(end + 4, y + 10, f"{ratios[name]:.2f}")
    yield "</svg>"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", help="files of result lines (default: standard input)")
    parser.add_argument("--chart", help="the SVG file to write")
    arguments = parser.parse_args()
    times, _ = read(arguments.logs)
    for memory, suffix, _ in DOWNLOADS:
        if any(who.endswith(suffix) for row in times.values() for who in row):
            report(times, memory, suffix)
    report_first_runs(times)
    if arguments.chart:
        drawing = "\n".join(chart(times))
        with open(arguments.chart, "w", encoding="utf-8") as file:
            print(drawing, file=file)


main()
