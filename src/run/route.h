/* Chooses between a general kernel and one that is compiled for the work at hand. The two give the
   same bits. Work that repeats or is costly is compiled in the background, and swapped in. */
#ifndef OCU_RUN_ROUTE_H
#define OCU_RUN_ROUTE_H

#include "core/text.h"
#include "device/compile_server.h"

/* What is known of one generated kernel, for as long as the context lasts. */
typedef struct ocu_generated_kernel {
  const ocu_kernel *kernel; /* NULL until it is loaded */
  ocu_compilation *compilation;
  bool was_sought; /* in the caches on disk */
  bool has_run;
  int64_t general_launches;
  double general_seconds;
  void *general; /* one block for free to release, or NULL */
} ocu_generated_kernel;

/* Writes a kernel's name and source. */
typedef struct {
  void (*write)(const void *context, ocu_text *name, ocu_text *source);
  const void *context;
  bool is_hot; /* see ocu_source */
} ocu_source_writer;

/* By a short KEY, since hashing the whole source would cost more than the launch. */
ocu_status ocu_route_find(const void *key, size_t bytes, ocu_generated_kernel **record);
/* Loads the record's kernel if it is prebuilt or cached. */
ocu_status ocu_route_seek(ocu_generated_kernel *record, const ocu_source_writer *writer);
/* Loads it in any case, waiting for the compiler if need be. */
ocu_status ocu_route_require(ocu_generated_kernel *record, const ocu_source_writer *writer);
/* Whether the record's kernel is loaded and should run now. If not, the caller runs a general one,
   which will take about so many OPERATIONS on elements. */
ocu_status ocu_route_choose(ocu_generated_kernel *record, const ocu_source_writer *writer,
                            double operations, bool *is_compiled);

/* For a kernel that only improves on another. Loads it, or starts to compile it if the budget
 * allows. */
ocu_status ocu_route_wish(ocu_generated_kernel *record, const ocu_source_writer *writer);
/* Loads such a kernel if it has arrived. *IS_AWAITED says whether it may yet. */
ocu_status ocu_route_collect(ocu_generated_kernel *record, bool *is_awaited);

/* Calls USE with the source. */
ocu_status ocu_with_source(const ocu_source_writer *writer,
                           ocu_status (*use)(const ocu_source *source, void *context),
                           void *context);

#endif
