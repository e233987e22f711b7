library_sources += %D%/assign.c %D%/assign.h %D%/custom.c %D%/custom.h %D%/handoff.c %D%/handoff.h
library_sources += %D%/numerics/factor.c %D%/numerics/factor.h %D%/numerics/fourier.c
library_sources += %D%/numerics/fourier.h %D%/numerics/matrix.c %D%/numerics/matrix.h
library_sources += %D%/numerics/product.c %D%/numerics/product.h %D%/numerics/solve.c
library_sources += %D%/numerics/solve.h %D%/numerics/sparse.c %D%/numerics/sparse.h
library_sources += %D%/numerics/spectral.c %D%/numerics/spectral.h %D%/square.c %D%/square.h
