library_sources += %D%/array.c %D%/array.h %D%/assign.c %D%/assign.h %D%/domain.c %D%/domain.h
library_sources += %D%/layout_lines.c %D%/layout_map.c %D%/layout_parts.h
library_sources += %D%/custom.c %D%/custom.h %D%/facts.c %D%/facts.h
library_sources += %D%/evaluate.c %D%/evaluate.h %D%/generate.c %D%/generate.h
library_sources += %D%/graph.c %D%/graph.h %D%/launch.c %D%/launch.h %D%/layout.c %D%/layout.h
library_sources += %D%/operation.c %D%/operation.h %D%/pending.c %D%/pending.h
library_sources += %D%/plan.c %D%/plan.h %D%/reduce.c %D%/reduce.h %D%/reducer.h
library_sources += %D%/square.c %D%/square.h %D%/type.c %D%/type.h %D%/view.c %D%/view.h
library_sources += %D%/handoff.c %D%/handoff.h %D%/walk.c %D%/walk.h
library_sources += %D%/mask.c %D%/mask.h %D%/scalar.c %D%/scalar.h %D%/task.c %D%/task.h
EXTRA_DIST += %D%/operations.def

BUILT_SOURCES += src/kernel_text.h
CLEANFILES += src/kernel_text.h
embedded_headers = $(wildcard $(srcdir)/kernels/scalar/* $(srcdir)/kernels/fused/*)
embedded_headers += $(wildcard $(srcdir)/kernels/templates/*)
src/kernel_text.h: $(srcdir)/kernels/embed.awk $(embedded_headers)
	$(AM_V_GEN)$(MKDIR_P) src && $(AWK) -f $^ >$@.new && mv $@.new $@
