library_sources += %D%/access.c %D%/access.h %D%/assign.c %D%/assign.h %D%/custom.c %D%/custom.h
library_sources += %D%/handoff.c %D%/handoff.h %D%/join.c %D%/join.h %D%/numerics/factor.c
library_sources += %D%/numerics/factor.h %D%/numerics/fourier.c %D%/numerics/fourier.h
library_sources += %D%/numerics/matrix.c %D%/numerics/matrix.h %D%/numerics/product.c
library_sources += %D%/numerics/product.h %D%/numerics/solve.c %D%/numerics/solve.h
library_sources += %D%/numerics/sparse.c %D%/numerics/sparse.h %D%/numerics/spectral.c
library_sources += %D%/numerics/spectral.h %D%/square.c %D%/square.h %D%/subscripts.c
library_sources += %D%/subscripts.h
