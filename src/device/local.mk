library_sources += %D%/activity.c %D%/activity.h %D%/cache_folder.c %D%/cache_folder.h %D%/device.c
library_sources += %D%/device.h %D%/disk_cache.c %D%/disk_cache.h %D%/driver.h %D%/host_pool.c
library_sources += %D%/host_pool.h %D%/kernel.c %D%/kernel.h %D%/pinned.c %D%/pinned.h %D%/pool.c
library_sources += %D%/pool.h %D%/queue.c %D%/queue.h %D%/staging.c %D%/staging.h %D%/transfer.c
library_sources += %D%/transfer.h
check_PROGRAMS += test/core/queue
