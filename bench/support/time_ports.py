"""time_ports.py RUNNER FOLDER NAME...: times the ports on the inputs that Octave left in FOLDER.

RUNNER is CuPy, PyTorch, torch.compile or JAX; one of FIRST_RUNS, each in a new process; or
"warm-up", which only fills torch.compile's cache. Results go to pinned memory, as the package's do.
"""

import functools
import importlib
import importlib.util
import multiprocessing
import os
import statistics
import sys
import time
import traceback

import numpy
import scipy.io

RUNS = int(os.environ.get("BENCH_RUNS", 5))
FIRST_RUNS = {"first-run": "PyTorch's first run", "JAX-first-run": "JAX's first run"}


class CuPyOrPyTorch:
    """The two share their ports, so either imports both. Only the one in use opens the device."""

    def __init__(self, runner):
        import cupy
        import cupyx
        import porting
        import torch

        self.cupy, self.cupyx, self.porting, self.torch = cupy, cupyx, porting, torch
        porting.compiling = runner in ("torch.compile", "warm-up")
        torch.set_default_dtype(torch.float64)
        torch.set_grad_enabled(False)
        torch.backends.cudnn.allow_tf32 = False

    def ways(self, name):
        ways = getattr(importlib.import_module(name), self.list_name)
        if self.porting.compiling:
            return ways[:1] if name in self.porting.modules_with_hot_steps else []
        return ways

    def gather(self, out):
        for name, value in out.items():
            if isinstance(value, self.array):
                out[name] = self.download(value)
        self.wait()


class CuPy(CuPyOrPyTorch):
    list_name = "CUPY"

    def __init__(self, runner):
        super().__init__(runner)
        self.array, self.upload, self.copy = self.cupy.ndarray, self.cupy.asarray, self.cupy.copy

    def wait(self):
        self.cupy.cuda.Device().synchronize()

    def download(self, x):
        # In the order of its memory, so that a transposed result is not rearranged.
        axes = sorted(range(x.ndim), key=lambda axis: -abs(x.strides[axis]))
        x = x.transpose(axes)
        out = self.cupyx.empty_pinned(x.shape, x.dtype)
        return self.cupy.asnumpy(x, out=out, blocking=False).transpose(numpy.argsort(axes))

    def release(self):
        self.cupy.get_default_memory_pool().free_all_blocks()


class PyTorch(CuPyOrPyTorch):
    list_name = "TORCH"

    def __init__(self, runner):
        super().__init__(runner)
        self.array, self.copy = self.torch.Tensor, self.torch.clone
        self.wait, self.release = self.torch.cuda.synchronize, self.torch.cuda.empty_cache

    def upload(self, x):
        return self.torch.from_numpy(x).cuda()

    def download(self, x):
        return x.to("cpu", non_blocking=True).numpy()


class Jax:
    def __init__(self, runner):
        # Left to choose, JAX would fall back on the CPU.
        os.environ.setdefault("JAX_PLATFORMS", "cuda")
        import jax

        jax.config.update("jax_enable_x64", True)
        jax.config.update("jax_default_matmul_precision", "highest")
        jax.config.update("jax_enable_compilation_cache", False)
        self.jax, self.upload, self.release = jax, jax.device_put, jax.clear_caches

    def ways(self, name):
        if not importlib.util.find_spec("jitted"):  # A set need not have ports to JAX.
            return []
        return importlib.import_module(f"jitted.{name}").JAX

    def copy(self, x):
        """No port can change an array of JAX's."""
        return x

    def wait(self):
        """JAX can wait for arrays, but not for the device."""
        self.jax.block_until_ready(self.jax.live_arrays())

    @functools.cached_property
    def pinned(self):
        device = self.jax.devices()[0]
        return self.jax.sharding.SingleDeviceSharding(device, memory_kind="pinned_host")

    def gather(self, out):
        out.update(self.jax.block_until_ready(self.jax.device_put(out, self.pinned)))


@functools.cache
def library_of(runner):
    return {"CuPy": CuPy, "JAX": Jax, "JAX-first-run": Jax}.get(runner, PyTorch)(runner)


def record(name, runner, seconds):
    """As in timing.py, which imports CuPy."""
    print(f"result\t{name}\t{runner}\t{seconds:.9g}\t0", flush=True)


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
    put.calls = 0
    out = way(put, int(put.inputs["n"]))
    put.library.gather(out)
    seconds = time.perf_counter() - put.start
    if f"put{put.calls + 1}" in put.inputs:
        raise ValueError("the clock started before the last put")
    return seconds, out


def check(out, expected):
    """As program_stage.m does, but that counts and indices may have any integer class."""
    for name, want in expected.items():
        got = numpy.asarray(out[name]).squeeze()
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
    library = library_of(runner)
    ways = library.ways(name)
    if not ways:
        return
    put = Put(library, load(f"{folder}/{name}.inputs.mat"))
    if runner == "warm-up":
        run_once(ways[0], put)
        return
    expected = load(f"{folder}/{name}.results.mat")
    if runner in FIRST_RUNS:
        seconds, out = run_once(ways[0], put)
        check(out, expected)
        record(name, FIRST_RUNS[runner], seconds)
        return
    way = fastest(name, ways, put, expected)
    record(name, runner, median_time(way, put, expected))
    library.release()


def in_new_process(*arguments):
    """This process has imported the library, but never opens the device."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply(time_port, arguments)


def main(runner, folder, *names):
    library_of(runner)  # Imports it once, for all the new processes.
    status = 0
    for name in names:
        try:
            (in_new_process if runner in FIRST_RUNS else time_port)(runner, folder, name)
        except Exception:
            print(f"failed\t{name}\t{runner}\n{traceback.format_exc(-4)}", flush=True)
            status = 1
    return status


sys.exit(main(*sys.argv[1:]))
