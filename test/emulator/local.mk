check_PROGRAMS += %D%/driver_test
