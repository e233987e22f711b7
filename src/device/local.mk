library_sources += %D%/activity.c %D%/activity.h %D%/device.c %D%/device.h %D%/driver.h
library_sources += %D%/disk_cache.c %D%/disk_cache.h %D%/kernel.c %D%/kernel.h
library_sources += %D%/pool.c %D%/pool.h %D%/size.c %D%/size.h
library_sources += %D%/staging.c %D%/staging.h %D%/status.c %D%/status.h
library_sources += %D%/table.c %D%/table.h %D%/text.c %D%/text.h %D%/transfer.c %D%/transfer.h
library_sources += %D%/cache_folder.c %D%/cache_folder.h
library_sources += %D%/landing.c %D%/landing.h
