"""The peers' side of statements.m. A set's setup.py has peer, its library, up, which
uploads, and include, which runs a file of sets/."""

import os
import pathlib
import subprocess
import sys
import time
import warnings

import numpy
from timing import record

SET = pathlib.Path(__file__).parent / "sets" / (os.environ.get("BENCH_SET") or "everyday")
COLUMNS = {"CuPy": 2, "PyTorch": 3}


def prepare(peer):
    """The names that statements may use, and the function that waits."""
    if peer == "CuPy":
        import cupy

        return {"cupy": cupy, "up": cupy.asarray}, cupy.cuda.Device().synchronize
    import torch

    torch.set_default_dtype(torch.float64)
    torch.set_grad_enabled(False)
    torch.backends.cudnn.allow_tf32 = False
    names = {"torch": torch, "up": lambda x: torch.from_numpy(numpy.ascontiguousarray(x)).cuda()}
    return names, torch.cuda.synchronize


def seconds(work, wait, runs):
    wait()
    start = time.perf_counter()
    for _ in range(runs):
        work()
        wait()
    return (time.perf_counter() - start) / runs


def time_peer(peer):
    warnings.simplefilter("ignore")
    names, wait = prepare(peer)
    names["peer"] = peer
    names["include"] = lambda file: exec((SET.parent / file).read_text(), names)
    exec((SET / "setup.py").read_text(), names)
    for line in (SET / "cases.txt").read_text().splitlines()[1:]:
        fields = line.split(" | ")
        if fields[COLUMNS[peer]] == "-":
            continue
        try:
            work = eval("lambda: " + fields[COLUMNS[peer]], names)
            once = min(seconds(work, wait, 1) for _ in range(2))
            runs = max(1, min(100, int(0.02 / once)))
            record(fields[0], peer, min(seconds(work, wait, runs) for _ in range(3 if once < 0.3 else 1)))
        except Exception as failure:
            print(f"failed\t{fields[0]}\t{peer}\n{failure!r}", flush=True)


if len(sys.argv) > 1:
    time_peer(sys.argv[1])
else:
    for each in COLUMNS:
        subprocess.run([sys.executable, __file__, each], check=True)
