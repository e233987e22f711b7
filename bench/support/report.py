"""report.py [LOG...]: turns result lines into a Markdown table."""

import statistics
import sys

from results import duration, print_table, read

MOST_CREDIT = 10  # so that a peer's own cliff hides none of ours


def main():
    times, moved = read(sys.argv[1:])
    if not times:
        return
    runners = list(dict.fromkeys(["package", *(who for row in times.values() for who in row)]))
    copy_rate = moved["copy"] / min(times["copy"].values()) if "copy" in times else None
    rows, ratios = [], []
    for work, row in times.items():
        own = row.get("package")
        peers = [seconds for who, seconds in row.items() if who != "package"]
        rate = moved[work] / own if own and moved[work] else None
        cells = [duration(row[who]) if who in row else "" for who in runners]
        cells.append(f"{rate / 1e9:.0f}" if rate else "")
        cells.append(f"{rate / copy_rate:.1%}" if rate and copy_rate and "host" not in work else "")
        cells.append(f"{min(peers) / own:.2f}" if own and peers else "")
        rows.append([work, *cells])
        ratios += [min(peers) / own] if own and peers else []
    print_table(["Work", *runners, "GB/s", "Of the copy rate", "Best peer / package"], rows)
    if ratios:
        mean = statistics.geometric_mean(min(ratio, MOST_CREDIT) for ratio in ratios)
        print(f"\nThe geometric mean of {len(ratios)} of the {len(times)} rows is {mean:.2f},")
        print(f"and the lowest is {min(ratios):.2f}.")


main()
