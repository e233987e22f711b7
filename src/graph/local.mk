library_sources += %D%/array.c %D%/array.h %D%/elementwise.c %D%/elementwise.h %D%/memo.c %D%/memo.h
library_sources += %D%/node.c %D%/node.h %D%/reduction.c %D%/reduction.h %D%/view.c %D%/view.h
