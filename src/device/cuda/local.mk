## The driver for NVIDIA cards.
if HAVE_CUDA
library_sources += %D%/api.c %D%/api.h %D%/compiler.c %D%/compiler.h %D%/driver.c
library_sources += %D%/graph.c %D%/graph.h
library_sources += %D%/library.c %D%/library.h
else
library_sources += %D%/absent.c
endif
