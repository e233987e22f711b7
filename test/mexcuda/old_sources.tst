## Sources and options from the days of older cards and toolkits, through nvcc.

%!shared scratch
%! scratch = enter_scratch_folder ();

## The store of 42 shows that the source's own function was called, and float still has CUDA's.
%!testif ; has_toolkit ()
%! write_lines ("my headers/forced.h", "#include <cuda_runtime.h>", "__device__ inline int mark () { return 42; }");
%! write_lines ("own_add.cu", "#include <thrust/version.h>", "#include <thrust/detail/config.h>",
%!              "__device__ double atomicAdd (double *p, double) { return *p = mark (); }",
%!              "__global__ void add (double *p, float *q) { atomicAdd (p, 1); atomicAdd (q, 1); }");
%! mexcuda ("-silent", "-gpu", "-ptx", "-arch=sm_80", "own_add.cu", "-include", "my headers/forced.h",
%!          "NVCCFLAGS=-std=c++11");
%! ptx = fileread ("own_add.ptx");
%! assert (regexp (ptx, '(?<=\.add\.)f\d+', "match"), {"f32"});
%! assert (any (regexp (ptx, '0d4045000000000000|4631107791820423168')));
