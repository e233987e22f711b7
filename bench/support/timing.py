"""The peers' side of record.m, time_on_device.m and time_on_host.m."""

import os
import statistics
import time

import cupy

BYTES = int(os.environ.get("BENCH_MIB", 1024)) << 20


def record(work, who, seconds, moved=0):
    print(f"result\t{work}\t{who}\t{seconds:.9g}\t{moved}", flush=True)


def wait(result):
    if hasattr(result, "block_until_ready"):
        result.block_until_ready()
    cupy.cuda.Device().synchronize()


def _median_time(f, runs, batch, rest=0):
    times = []
    for _ in range(runs + 1):
        result = None
        time.sleep(rest)
        start = time.perf_counter()
        for _ in range(batch):
            result = f()
        wait(result)
        times.append((time.perf_counter() - start) / batch)
    return statistics.median(times[1:]), result


def time_on_device(f, batch=10):
    return _median_time(f, 5, batch)


def time_on_host(f, runs=5):
    return _median_time(f, runs, 1, rest=0.1)


def check(work, got, want, tolerance=1e-9):
    """Both are arrays on the card, of any of the peers."""
    got, want = cupy.from_dlpack(got), cupy.from_dlpack(want)
    if got.shape != want.shape or not cupy.allclose(got, want, rtol=tolerance, atol=tolerance):
        raise SystemExit(f"{work}: the result is wrong")
