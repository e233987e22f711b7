"""time_ports.py RUNNER FOLDER NAME...: times the ports on the inputs that Octave left in FOLDER.

RUNNER is CuPy, PyTorch or torch.compile; "first-run", for PyTorch's first run in a new process; or
"warm-up", which only fills torch.compile's cache. Results go to pinned memory, as the package's do.
"""

import importlib
import multiprocessing
import os
import statistics
import sys
import time
import traceback

import cupy
import cupyx
import numpy
import porting
import scipy.io
import torch
from timing import record

RUNS = int(os.environ.get("BENCH_RUNS", 5))


class CuPy:
    ways = "CUPY"
    array = cupy.ndarray
    upload = staticmethod(cupy.asarray)
    copy = staticmethod(cupy.copy)

    @staticmethod
    def wait():
        cupy.cuda.Device().synchronize()

    @staticmethod
    def download(x):
        # In the order of its memory, so that a transposed result is not rearranged.
        axes = sorted(range(x.ndim), key=lambda axis: -abs(x.strides[axis]))
        x = x.transpose(axes)
        out = cupyx.empty_pinned(x.shape, x.dtype)
        return cupy.asnumpy(x, out=out, blocking=False).transpose(numpy.argsort(axes))

    @staticmethod
    def release():
        cupy.get_default_memory_pool().free_all_blocks()


class PyTorch:
    ways = "TORCH"
    array = torch.Tensor
    copy = staticmethod(torch.clone)
    wait = staticmethod(torch.cuda.synchronize)
    release = staticmethod(torch.cuda.empty_cache)

    @staticmethod
    def upload(x):
        return torch.from_numpy(x).cuda()

    @staticmethod
    def download(x):
        return x.to("cpu", non_blocking=True).numpy()


def load(file):
    """Octave's variables, in their own classes, with vectors flat."""
    values = scipy.io.loadmat(file)
    variables = {}
    for name, _, kind in scipy.io.whosmat(file):
        value = values[name]
        if not numpy.iscomplexobj(value):
            value = value.astype("bool" if kind == "logical" else kind, copy=False)
        variables[name] = value.squeeze()
    return variables


class Put:
    """Each call gives the next argument of the Octave program's put, and restarts the clock."""

    def __init__(self, library, inputs):
        self.library, self.inputs, self.uploaded = library, inputs, {}
        self.draws = inputs.get("draws")
        self.calls, self.start = 0, None

    def __call__(self, axes=None, dtype=None):
        self.calls += 1
        key = (self.calls, axes, dtype)
        if key not in self.uploaded:
            x = self.inputs[f"put{self.calls}"]
            x = numpy.ascontiguousarray(x.transpose(axes) if axes else x, dtype)
            self.uploaded[key] = self.library.upload(x)
        x = self.library.copy(self.uploaded[key])
        self.library.wait()
        self.start = time.perf_counter()
        return x

    def constant(self, values, dtype="float64"):
        """Uploads VALUES, with the clock running."""
        return self.library.upload(numpy.array(values, dtype, order="C"))


def run_once(way, put):
    library, put.calls = put.library, 0
    out = way(put, int(put.inputs["n"]))
    for name, value in out.items():
        if isinstance(value, library.array):
            out[name] = library.download(value)
    library.wait()
    seconds = time.perf_counter() - put.start
    if f"put{put.calls + 1}" in put.inputs:
        raise ValueError("the clock started before the last put")
    return seconds, out


def check(out, expected):
    """As program_stage.m does, but that counts and indices may have any integer class."""
    for name, want in expected.items():
        got = numpy.squeeze(out[name])
        if got.shape != want.shape or (got.dtype.kind in "fc" and got.dtype != want.dtype):
            raise ValueError(f"{name} is {got.shape} {got.dtype}, not {want.shape} {want.dtype}")
        if want.dtype.kind in "fc":
            tolerance = (1e-3 if want.dtype in ("float32", "complex64") else 1e-7) * abs(want).max()
            is_right = (abs(got - want) <= tolerance).all()
        else:
            is_right = (got == want).all()
        if not is_right:
            raise ValueError(f"{name} is wrong")


def median_time(way, put, expected, runs=RUNS):
    check(run_once(way, put)[1], expected)
    return statistics.median(run_once(way, put)[0] for _ in range(runs))


def fastest(name, ways, put, expected):
    if len(ways) == 1:
        return ways[0]
    trials = [median_time(way, put, expected, 1) for way in ways]
    print(f"{name}: its ways took " + ", ".join(f"{1e3 * seconds:.1f} ms" for seconds in trials))
    return ways[trials.index(min(trials))]


def time_port(runner, folder, name):
    library = CuPy if runner == "CuPy" else PyTorch
    ways = getattr(importlib.import_module(name), library.ways)
    if porting.compiling:
        if name not in porting.modules_with_hot_steps:
            return
        ways = ways[:1]
    put = Put(library, load(f"{folder}/{name}.inputs.mat"))
    if runner == "warm-up":
        run_once(ways[0], put)
        return
    expected = load(f"{folder}/{name}.results.mat")
    if runner == "first-run":
        seconds, out = run_once(ways[0], put)
        check(out, expected)
        record(name, "PyTorch's first run", seconds)
        return
    way = fastest(name, ways, put, expected)
    record(name, runner, median_time(way, put, expected))
    library.release()


def in_new_process(*arguments):
    """This process has imported PyTorch, but never opens the device."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply(time_port, arguments)


def main(runner, folder, *names):
    porting.compiling = runner in ("torch.compile", "warm-up")
    torch.set_default_dtype(torch.float64)
    torch.set_grad_enabled(False)
    torch.backends.cudnn.allow_tf32 = False
    status = 0
    for name in names:
        try:
            (in_new_process if runner == "first-run" else time_port)(runner, folder, name)
        except Exception:
            print(f"failed\t{name}\t{runner}\n{traceback.format_exc(-4)}", flush=True)
            status = 1
    return status


sys.exit(main(*sys.argv[1:]))
