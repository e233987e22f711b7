check_PROGRAMS += %D%/library_faults
test_stress_library_faults_SOURCES = %D%/library_faults.c %D%/failures.c %D%/failures.h

## The library calls into it until the process ends, so it is never unloaded.
failures_gateway = %D%/__failures__.mex
CLEANFILES += $(failures_gateway)
check-local: $(failures_gateway)
$(failures_gateway): $(srcdir)/%D%/__failures__.c %D%/failures.o | $(library) $(mex_library)
	$(AM_V_GEN)$(COMPILE) $(OCTAVE_CPPFLAGS) -DMX_HAS_INTERLEAVED_COMPLEX=1 -c -o $(@:.mex=.o) $<
	@$(octave_link) --mex -R2018a -Wl,-z,nodelete -o $@ $(@:.mex=.o) %D%/failures.o -loctave_cuda_mex -loctave_cuda

## A mixed workload that must not grow after the first tenth of its time.
SOAK_SECONDS = 600
.PHONY: soak
soak: $(failures_gateway)
	@$${TEST_OCTAVE:-./run-octave} --eval 'soak ($(SOAK_SECONDS))' </dev/null
