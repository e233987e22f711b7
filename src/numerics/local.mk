## Linear algebra, Fourier transforms and sparse matrices.
library_sources += src/array/operand.c src/array/operand.h
library_sources += %D%/backend.c %D%/backend.h %D%/factor.c %D%/factor.h %D%/fourier.c %D%/fourier.h
library_sources += %D%/matrix.c %D%/matrix.h %D%/product.c %D%/product.h %D%/solve.c %D%/solve.h
library_sources += %D%/sparse.c %D%/sparse.h %D%/spectral.c %D%/spectral.h
library_sources += %D%/gram.c %D%/gram.h
if HAVE_CUDA
library_sources += %D%/card/blas.c %D%/card/card.c %D%/card/card.h %D%/card/fft.c %D%/card/solver.c
library_sources += %D%/card/sparse.c
endif
kernel_families += matrix
