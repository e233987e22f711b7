library_sources += %D%/filters/carry.c %D%/filters/carry.h %D%/filters/coefficients.h
library_sources += %D%/filters/convolve.c %D%/filters/convolve.h %D%/filters/filter.c
library_sources += %D%/filters/filter.h %D%/fixed_kernels.c %D%/fixed_kernels.h %D%/gram.c
library_sources += %D%/gram.h %D%/libraries/backend.c %D%/libraries/backend.h %D%/matrix_kernels.c
library_sources += %D%/matrix_kernels.h %D%/pages.c %D%/pages.h %D%/product.c %D%/product.h
library_sources += %D%/sorting/bin_index.c %D%/sorting/bin_index.h
library_sources += %D%/sorting/bins.c %D%/sorting/bins.h %D%/sorting/radix.c %D%/sorting/radix.h
library_sources += %D%/sorting/sort.c %D%/sorting/sort.h %D%/task.c %D%/task.h %D%/transform.c
library_sources += %D%/transform.h %D%/upload.c %D%/upload.h
library_sources += %D%/primitives.c %D%/primitives.def %D%/primitives.h
EXTRA_DIST += %D%/sorting/cub_sort.cu

kernel_families += matrix

if HAVE_CUDA
library_sources += %D%/libraries/card/card.c %D%/libraries/card/card.h
staged += stage/arch/liboctave_cuda_sort.so
endif
if HAVE_CUBLAS
library_sources += %D%/libraries/card/blas.c
endif
if HAVE_CUFFT
library_sources += %D%/libraries/card/fft.c
endif
if HAVE_CUSOLVER
library_sources += %D%/libraries/card/solver.c
endif
if HAVE_CUSPARSE
library_sources += %D%/libraries/card/sparse.c
endif

## Its symbols are hidden, so that a mex file's own CUB and runtime cannot take their place.
stage/arch/liboctave_cuda_sort.so: $(srcdir)/%D%/sorting/cub_sort.cu $(srcdir)/%D%/sorting/radix.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && '$(NVCC)' -ccbin '$(NVCC_HOST_CXX)' -std=c++17 $(NVCC_TARGETS) \
	  --threads 0 -Wno-deprecated-gpu-targets -I$(srcdir)/src -shared -cudart static \
	  -Xcompiler -fPIC,-fvisibility=hidden -Xlinker -Bsymbolic,--exclude-libs=ALL -o $@ $<
