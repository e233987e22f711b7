## Users' kernels: prototypes, launch sizes, constants and printed output.
library_sources += %D%/constants.c %D%/constants.h %D%/output.c %D%/output.h %D%/prototype.c
library_sources += %D%/prototype.h %D%/tokens.c %D%/tokens.h %D%/user_kernel.c %D%/user_kernel.h
check_PROGRAMS += test/core/prototype
