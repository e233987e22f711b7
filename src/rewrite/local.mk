library_sources += %D%/labels.c %D%/masks.c %D%/products.c %D%/rewrite.c %D%/rewrite.h %D%/rules.h
library_sources += %D%/precision.c %D%/short_sums.c %D%/spectra.c %D%/uploads.c %D%/views.c
EXTRA_DIST += %D%/rules.def
