library_sources += %D%/domain.c %D%/domain.h %D%/evaluate.c %D%/evaluate.h %D%/fused.c %D%/fused.h
library_sources += %D%/scalar.c %D%/scalar.h %D%/schedule.c %D%/schedule.h
