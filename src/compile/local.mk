library_sources += %D%/fuse.c %D%/fuse.h %D%/generate.c %D%/generate.h %D%/layout.c %D%/layout.h
library_sources += %D%/layout_lines.c %D%/layout_map.c %D%/layout_parts.h %D%/plan.c %D%/plan.h

BUILT_SOURCES += src/kernel_text.h
CLEANFILES += src/kernel_text.h
embedded_headers = $(wildcard $(srcdir)/kernels/scalar/* $(srcdir)/kernels/fused/*)
embedded_headers += $(wildcard $(srcdir)/kernels/templates/*)
src/kernel_text.h: $(srcdir)/kernels/embed.awk $(embedded_headers)
	$(AM_V_GEN)$(MKDIR_P) src && $(AWK) -f $^ >$@.new && mv $@.new $@
