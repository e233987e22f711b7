library_sources += %D%/access.c %D%/access.h %D%/assign.c %D%/assign.h %D%/custom.c %D%/custom.h
library_sources += %D%/handoff.c %D%/handoff.h %D%/join.c %D%/join.h %D%/measure.c %D%/measure.h
library_sources += %D%/numerics/factor.c %D%/numerics/factor.h %D%/numerics/fourier.c
library_sources += %D%/numerics/fourier.h %D%/numerics/matrix.c %D%/numerics/matrix.h
library_sources += %D%/numerics/product.c %D%/numerics/product.h %D%/numerics/solve.c
library_sources += %D%/numerics/solve.h %D%/numerics/sparse.c %D%/numerics/sparse.h
library_sources += %D%/numerics/spectral.c %D%/numerics/spectral.h %D%/square.c %D%/square.h
library_sources += %D%/subscripts.c %D%/subscripts.h
