## CUDAKernel and gpu_kernel.

%!shared scratch, fill, types
%! scratch = enter_scratch_folder ();
%! fill = gpu_kernel ({"__global__ void fill (int *x, const float *by, int n) {"
%!                     "  int i = blockIdx.x * blockDim.x + threadIdx.x;"
%!                     "  if (i < n) x[i] = *by * (1000 * blockDim.x + gridDim.x);"
%!                     "}"});
%! write_lines ("real.h", "typedef double real;");
%! write_lines ("many.cu", "\xEF\xBB\xBF#include <stdint.h>\r", "#include <stdio.h>", '#include "real.h"',
%!   "#define COUNT unsigned short", "// __global__ void commented (int x)",
%!   'extern "C" __global__ void __launch_bounds__ (64) plain (float *__restrict__ y,',
%!   "    const float x[], COUNT n /* , int m */) { if (threadIdx.x < n) y[threadIdx.x] = -x[threadIdx.x]; }",
%!   "template <typename T> __global__ void twice (T *x) { x[threadIdx.x] *= 2; }",
%!   "template __global__ void twice (float *);", "template __global__ void twice (double *);",
%!   "__global__ void serial (real *x, int n) { for (int i = 0; i < n; i++) x[i] += 1; }",
%!   "__global__ void types (real *out, double2 z, const float2 *w, int64_t big, bool flag,",
%!   "    const uchar4 *bytes, int3 point, const void *any) {",
%!   "  out[0] = z.y; out[1] = w->y; out[2] = big % 1000; out[3] = flag; out[4] = bytes->w;",
%!   "  out[5] = point.z; out[6] = *(const short *) any; }",
%!   "__global__ void reverse (int *x) { extern __shared__ int s[]; s[threadIdx.x] = x[threadIdx.x];",
%!   "  __syncthreads (); x[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x]; }",
%!   '__global__ void say (int n) { printf ("said %d\n", n); }');
%! mexcuda -silent -ptx many.cu
%! types = gpu_kernel ("many.cu", "types");

%!test
%! assert (class (fill), "parallel.gpu.CUDAKernel");
%! assert (fill.ArgumentTypes, {"inout int32 vector", "in single vector", "in int32 scalar"});
%! assert ({fill.NumRHSArguments, fill.MaxNumLHSArguments, fill.EntryPoint}, {3, 1, "fill"});
%! assert ({fill.ThreadBlockSize, fill.GridSize, fill.SharedMemorySize}, {[1, 1, 1], [1, 1, 1], 0});
%! assert (regexp (evalc ("fill"), 'NumRHSArguments: 3') > 0);

%!test
%! assert (gather (fill (zeros (1, 5), 1, 5)), repmat (int32 (5001), 1, 5));
%! assert (gather (fill (zeros (0, 3), [], 0)), zeros (0, 3, "int32"));
%! assert (all (gather (fill (zeros (300), gpuArray (single (1)), gpuArray (90000)))(:) > 0));
%! same = fill;
%! same.ThreadBlockSize = 4;
%! assert (gather (fill (zeros (1, 9), 1, 9))(9), int32 (4003));
%! fill.GridSize(1) = 2;
%! assert (gather (fill (zeros (1, 9), 1, 9))(8:9), int32 ([4002, 0]));

%!test
%! out = feval (types, zeros (1, 7), 1 + 2i, 3i, intmax ("int64"), true, 1:4, [4, 5, 6], int16 (-7));
%! assert (gather (out), [2, 3, 807, 1, 4, 6, -7]);

%!assert (gather (types.feval (1:7, 2i, 0, 0, 0, 1:4, 1:3, int16 (1)))(1), 2)

%!error <takes 3 arguments, not 2> feval (fill, 1, 2)
%!error <has 1 outputs, not 2> [a, b] = feval (fill, 1, 2, 1)
%!error <argument 1 must be int32, not a gpuArray of double> feval (fill, gpuArray (1), 2, 1)
%!error <argument 2 must be real> feval (fill, 1, 2i, 1)
%!error <argument 2 must be numeric or logical, not cell> feval (fill, 1, {2}, 1)
%!error <argument 3 must have 1 element, not 2> feval (fill, 1, 2, [1, 2])
%!error <argument 3 does not fit int32> feval (fill, 1, 2, 2^31)
%!error <argument 3 does not fit int32> feval (fill, 1, 2, 0.5)
%!error <argument 6 must have a multiple of 4 elements> types (1:7, 1, 1, 1, 1, 1:3, 1:3, 1)
%!error <2048 threads, but MaxThreadsPerBlock is 1024> fill.ThreadBlockSize = [64, 32];
%!error <ThreadBlockSize\(3\) is 65, but .*MaxThreadBlockSize\(3\) is 64> fill.ThreadBlockSize = [1, 1, 65];
%!error <GridSize\(2\) is 65536, but .* is 65535> fill.GridSize = [1, 65536];
%!error <GridSize must hold positive integers> fill.GridSize = 0;
%!error <1 to 3 numbers> fill.GridSize = 1:4;
%!error <shared memory is limited to> fill.SharedMemorySize = 2^30;
%!error <EntryPoint cannot be set> fill.EntryPoint = "other";
%!error <no property 'Colour'> fill.Colour
%!error <name one of the kernels: plain, reverse, say, serial, twice, types> gpu_kernel ("many.cu")
%!test fail ('gpu_kernel ("__global__ void f ()\n{ missing; }")', 'kernel\.cu(:2|\(2\)).*missing');
%!error <parameter 1 is not a number> gpu_kernel ("struct S { int x; }; __global__ void f (S s) {}")

%!test
%! for second = {"many.cu", "float *, const float *, unsigned short"}
%!   k = parallel.gpu.CUDAKernel ("many.ptx", second{1}, "plain");
%!   assert (k.ArgumentTypes, {"inout single vector", "in single vector", "in uint16 scalar"});
%!   k.ThreadBlockSize = 2;
%!   assert (gather (feval (k, zeros (1, 3), 1:3, 3)), single ([-1, -2, 0]));
%! endfor

%!testif ; has_toolkit ()
%! k = parallel.gpu.CUDAKernel ("many.ptx", "many.cu", "twiceId");
%! assert (k.EntryPoint, "_Z5twiceIdEvPT_");
%! assert (gather (feval (k, 1:3)), [2, 4, 6]);
%! fail ('parallel.gpu.CUDAKernel ("many.ptx", "many.cu", "twice")', "name one of the kernels");

%!assert (gather (feval (parallel.gpu.CUDAKernel ("many.ptx", "many.cu", "serial"), 1:900, 900)), 2:901)
%!assert (gather (feval (gpu_kernel ("many.cu", "serial"), 1:900, 900)), 2:901)
%!error <2000 elements need one block, but MaxThreadsPerBlock is 1024>
%! feval (gpu_kernel ("many.cu", "twice<double>"), 1:2000);
%!assert (evalc ('feval (parallel.gpu.CUDAKernel ("many.ptx", "int", "say"), 4);'), "said 4\n")
%!assert (evalc ('feval (gpu_kernel ("many.cu", "say"), 5);'), "said 5\n")

%!test
%! k = parallel.gpu.CUDAKernel ("many.ptx", "many.cu", "reverse");
%! k.ThreadBlockSize = 100;
%! k.SharedMemorySize = 400;
%! assert (gather (feval (k, 1:100)), int32 (100:-1:1));

## The emulator compiles the source with the macros and folders that the PTX was made with.
%!test
%! write_lines ("some headers/offset.h", "#define OFFSET 100");
%! write_lines ("step.cu", '#include "offset.h"', "__global__ void step (float *x) { *x += OFFSET + STEP; }");
%! mexcuda ("-silent", "-ptx", "-DSTEP=sizeof (\"a\\\\b\")", "-Isome headers", "step.cu");
%! for source = {"step.cu", "float *"}
%!   assert (gather (feval (parallel.gpu.CUDAKernel ("step.ptx", source{1}), 2)), single (106));
%! endfor
%!error <prototype has 1 parameters, but the kernel has 3> parallel.gpu.CUDAKernel ("many.ptx", "float *", "plain")
%!error <parameter 1 takes 8 bytes in the prototype, but 4> parallel.gpu.CUDAKernel ("many.ptx", "double", "say")
%!error <the type 'quad' is not known> parallel.gpu.CUDAKernel ("many.ptx", "quad", "say")

## y = feval (k, y) works in place, but only if nothing else can see the old y.
%!test
%! write_lines ("in_place.m", "function [seen, copies] = in_place (k)",
%!   "copied = @() __cuda__ ('counters').copy + __cuda__ ('counters').kernel;",
%!   "y = gpuArray (1); before = copied ();",
%!   "for i = 1:2, y = feval (k, y, 1); y = k (y, 1); end; [y] = k (y, 1);",
%!   "copies = copied () - before - 5;",
%!   "alias = y; y = k (y, 1); alias2 = y; y = feval (k, y, 1);",
%!   "boxed = {y}; y = k (y, 1); pending = y * 1; y = k (y, 1);",
%!   "other = k (y, 1); total = y; y = y * 1; y = k (y, 1) + y; y += k (y, 1);",
%!   "eval ('y = k (y, 1) - y;'); y = plus (k (y, 1), y);",
%!   "try, y = k (y, 0.5); end",
%!   "seen = cellfun (@gather, {alias, alias2, boxed{1}, pending, other, total, y});", "end");
%! [seen, copies] = in_place (gpu_kernel ("many.cu", "serial"));
%! assert (seen, [6, 7, 8, 9, 11, 10, 3]);
%! assert (copies, 0);

%!warning <save: skipping 'fill', a handle>
%! [device, kept] = deal (gpuDevice (), 7);
%! save saved.txt device fill kept
%! assert (load ("saved.txt"), struct ("kept", 7));

%!warning <save: a handle to a device or a kernel in 'box' is saved as \[\]>
%! box = {7, struct("kernel", fill)};
%! save -binary saved.bin box
%! assert (load ("saved.bin").box, {7, struct("kernel", [])});
%! assert (class (box{2}.kernel), "parallel.gpu.CUDAKernel");

%!warning <save: a function in 'launch' holds a kernel>
%! [launch, later] = deal (@(x) fill (x, 1, 1), 7);
%! save saved.txt launch later
%! assert (load ("saved.txt"), struct ("launch", [], "later", 7));

## The profiler's bytes.
%!test
%! k = gpu_kernel ("many.cu", "twice<double>");
%! assert (work_of (@() k (1:100)).kernel_bytes, 800);
%! k.ThreadBlockSize = 2;
%! assert (work_of (@() k (1:100)).kernel_bytes, 0);

## An edit to a header, or another option, is not answered from the cache.
%!test
%! write_lines ("value.cu", '#include "value.h"', "__global__ void f (int *x) { *x = VALUE + MORE; }");
%! for step = [1, 10; 2, 10; 2, 20].'
%!   write_lines ("value.h", sprintf ("#define VALUE %d", step(1)));
%!   k = gpu_kernel ("value.cu", "f", sprintf ("-DMORE=%d", step(2)));
%!   assert (gather (k (0)), int32 (sum (step)));
%! endfor

## The same for a header that a macro names, in a folder that is given in either of nvcc's other ways.
%!test
%! source = {'#include HEADER', "__global__ void f (int *x) { *x = VALUE; }"};
%! for folder = {{"-I", "far away"}, 1; {"-I", "far away"}, 2; {"--include-path=far away"}, 3}.'
%!   write_lines ("far away/far.h", sprintf ("#define VALUE %d", folder{2}));
%!   k = gpu_kernel (source, "f", folder{1}{:}, "-D", 'HEADER="far.h"');
%!   assert (gather (k (0)), int32 (folder{2}));
%! endfor

%!test
%! write_lines ("first.h", "#define VALUE 4");
%! k = gpu_kernel ("__global__ void f (int *x) { *x = VALUE + __LINE__; }", "f", "--pre-include=first.h");
%! assert (gather (k (0)), int32 (5));

%!test
%! write_lines ("shelf/shelved.cu", '#include "beside.h"', "__global__ void f (int *x) { *x = VALUE; }");
%! write_lines ("shelf/beside.h", "#define VALUE 6");
%! mexcuda -silent -ptx shelf/shelved.cu -outdir shelf
%! folder = [pwd(), "/shelf"];
%! addpath (folder);
%! restore = onCleanup (@() rmpath (folder));
%! for k = {gpu_kernel("shelved.cu"), parallel.gpu.CUDAKernel("shelved.ptx", "shelved.cu")}
%!   assert (gather (feval (k{1}, 0)), int32 (6));
%! endfor

%!error <no kernel matches 'absent'; there are: plain, > gpu_kernel ("many.cu", "absent")
%!error <gpu_kernel: -I needs a value> gpu_kernel ("many.cu", "say", "-I")

%!test
%! write_lines ("child.m", 'k = gpu_kernel ("__global__ void f (int *x, long i) { x[i] = 1; }");',
%!              'try, gather (k (0, 2^44)); catch e, disp (e.message); end', 'disp (existsOnGPU (k))');
%! [status, output] = system ('"$TEST_OCTAVE" child.m 2>&1');
%! assert (status, 0);
%! assert (regexp (output, 'restart Octave.*\n0\n') > 0);

%!test
%! assert (existsOnGPU (fill));
%! reset (gpuDevice ());
%! assert (! existsOnGPU (fill));
%! fail ("fill (1, 1, 1)", "the kernel ended when the device was reset");
