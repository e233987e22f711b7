noinst_PROGRAMS += stage/arch/kernel-compiler
stage_arch_kernel_compiler_SOURCES = %D%/kernel_compiler.c %D%/prebuild.c %D%/prebuild.h
stage_arch_kernel_compiler_LDFLAGS = '-Wl,-rpath,$$ORIGIN'

## The interpreter and the fixed kernels, for the emulator and for each card that configure knew of.
## Builds that name one folder in PREBUILT_CACHE compile each kernel once between them.
## The targets share a folder, in which one's temporary files come and go as another finishes.
prebuilt = $(addprefix prebuilt-,emulator $(CARD_TARGETS))
staged += $(prebuilt)
CLEANFILES += $(prebuilt)
$(prebuilt): prebuilt-%: stage/arch/kernel-compiler $(library) $(staged_headers)
	$(AM_V_GEN)$(MKDIR_P) stage/arch/prebuilt && $< build $* $${PREBUILT_CACHE:+"$$PREBUILT_CACHE"}
	@chmod a+r stage/arch/prebuilt/*.kernel && touch $@
