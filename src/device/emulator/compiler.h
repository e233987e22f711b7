/* Builds CUDA source with the host's C++ compiler. */
#ifndef OCU_EMULATOR_COMPILER_H
#define OCU_EMULATOR_COMPILER_H

#include "core/text.h"
#include "device/driver.h"

ocu_status ocu_emulator_describe_compiler(const char **text);
ocu_status ocu_emulator_compile(const ocu_source *source, ocu_image *image);

typedef struct {
  const char *input, *output;
  enum { OCU_LANGUAGE_CUDA, OCU_LANGUAGE_CXX, OCU_LANGUAGE_C } language;
  /* The host compiler's, and -check; ended by NULL. */
  const char *const *flags;
} ocu_build;

/* Makes an object of a user's file. The compiler's warnings are added to WARNINGS. */
ocu_status ocu_emulator_build(const ocu_build *build, ocu_text *warnings);

#endif
