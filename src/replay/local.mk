library_sources += %D%/lifetimes.c %D%/lifetimes.h %D%/replay.c %D%/replay.h %D%/segments.c
library_sources += %D%/segments.h %D%/specialized.c %D%/specialized.h
