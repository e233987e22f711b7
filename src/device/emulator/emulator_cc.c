/* emulator-cc [-g] [-check] [-x cu] [the host compiler's flags] -c FILE -o OBJECT
   Compiles one file for the emulated device. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/emulator/compiler.h"

static bool has_suffix(const char *name, const char *suffix) {
  const char *const dot = strrchr(name, '.');
  return dot && strcmp(dot, suffix) == 0;
}

int main(int count, char **words) {
  ocu_build build = {.flags = (const char *const *)words};
  int flag_count = 0;
  bool is_cuda = false;
  for (int k = 1; k < count; k++)
    if (strcmp(words[k], "-c") == 0 && k + 1 < count)
      build.input = words[++k];
    else if (strcmp(words[k], "-o") == 0 && k + 1 < count)
      build.output = words[++k];
    else if (strcmp(words[k], "-x") == 0 && k + 1 < count)
      is_cuda = strcmp(words[++k], "cu") == 0;
    else
      words[flag_count++] = words[k];
  words[flag_count] = NULL;
  if (!build.input || !build.output) {
    fputs("usage: emulator-cc [-g] [-check] [-x cu] [FLAG...] -c FILE -o OBJECT\n", stderr);
    return EXIT_FAILURE;
  }
  build.language = is_cuda || has_suffix(build.input, ".cu") ? OCU_LANGUAGE_CUDA
                   : has_suffix(build.input, ".c")           ? OCU_LANGUAGE_C
                                                             : OCU_LANGUAGE_CXX;
  ocu_text warnings = {0};
  const ocu_status status = ocu_emulator_build(&build, &warnings);
  if (warnings.data)
    fputs(warnings.data, stderr);
  ocu_text_free(&warnings);
  if (status != OCU_OK)
    fprintf(stderr, "%s\n", ocu_message());
  return status == OCU_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
