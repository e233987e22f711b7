library_sources += %D%/bytecode.c %D%/bytecode.h %D%/command.c %D%/command.h %D%/compile.c
library_sources += %D%/compile.h %D%/fuse.c %D%/fuse.h %D%/generate.c %D%/generate.h
library_sources += %D%/interpreter.c %D%/interpreter.h %D%/job.h %D%/layout.c %D%/layout.h
library_sources += %D%/layout_lines.c %D%/layout_map.c %D%/layout_parts.c %D%/layout_parts.h
library_sources += %D%/plan.c %D%/plan.h %D%/program.c %D%/program.h %D%/scalar_source.c
library_sources += %D%/scalar_source.h %D%/signatures.c %D%/signatures.h
library_sources += %D%/specialization.c %D%/specialization.h

BUILT_SOURCES += src/kernel_text.h
CLEANFILES += src/kernel_text.h
embedded_headers = $(wildcard $(srcdir)/kernels/scalar/* $(srcdir)/kernels/fused/*)
embedded_headers += $(wildcard $(srcdir)/kernels/templates/*)
src/kernel_text.h: $(srcdir)/kernels/embed.awk $(embedded_headers)
	$(AM_V_GEN)$(MKDIR_P) src && $(AWK) -f $^ >$@.new && mv $@.new $@
