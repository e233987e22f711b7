library_sources += %D%/labels.c %D%/labels.h %D%/masks.c %D%/masks.h %D%/products.c %D%/products.h
