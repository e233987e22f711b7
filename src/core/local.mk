library_sources += %D%/clock.h %D%/host.c %D%/host.h %D%/operation.c %D%/operation.h %D%/reducer.h
library_sources += %D%/setting.c %D%/setting.h %D%/size.c %D%/size.h %D%/status.c %D%/status.h
library_sources += %D%/table.c %D%/table.h %D%/text.c %D%/text.h %D%/type.c %D%/type.h
EXTRA_DIST += %D%/operations.def
