library_sources += %D%/affine.c %D%/affine.h %D%/array.h %D%/call.c %D%/call.h %D%/elementwise.c
library_sources += %D%/elementwise.h %D%/handle.c %D%/memo.c %D%/memo.h %D%/node.c %D%/node.h
library_sources += %D%/range.c %D%/range.h %D%/reduction.c %D%/reduction.h %D%/view.c %D%/view.h
