library_sources += %D%/clock.h %D%/reducer.h %D%/setting.c %D%/setting.h %D%/size.c %D%/size.h
library_sources += %D%/status.c %D%/status.h %D%/table.c %D%/table.h %D%/text.c %D%/text.h
library_sources += %D%/type.c %D%/type.h
EXTRA_DIST += %D%/operations.def
