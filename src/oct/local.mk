## The value types, and what else needs the internals of Octave.
oct_sources += %D%/bins.cc %D%/filters.cc %D%/order_statistics.cc %D%/sorting.cc
oct_sources += %D%/bessel.cc %D%/composing.cc
oct_sources += %D%/assignment.cc %D%/builtin_wrapper.cc %D%/builtin_wrapper.h
oct_sources += %D%/creation.cc %D%/creation.h %D%/device_array.cc %D%/device_array.h
oct_sources += %D%/dispatch.cc %D%/dispatch.h %D%/elementwise.cc %D%/elementwise.h %D%/entry.cc
oct_sources += %D%/gpu_value.cc %D%/gpu_value.h %D%/host_value.cc %D%/host_value.h
oct_sources += %D%/indexing.cc %D%/indexing.h %D%/operators.cc %D%/reductions.cc %D%/save.cc
oct_sources += %D%/searching.cc %D%/shapes.cc %D%/subscript.cc %D%/subscript.h
oct_sources += %D%/arrayfun.cc %D%/random.cc %D%/translate_expressions.cc
oct_sources += %D%/translate_statements.cc %D%/translator.h
oct_sources += %D%/native_method.cc %D%/native_method.h
