/* A libFuzzer target for the rewriter. */
#include <stdint.h>
#include <stdlib.h>

#include "device/emulator/rewriter/rewrite.h"

static size_t count_lines(const char *text, size_t size) {
  size_t lines = 0;
  for (size_t k = 0; k < size; k++)
    lines += text[k] == '\n';
  return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *const source = (const char *)data;
  ocu_rewritten result;
  if (ocu_rewrite(source, size, size % 2, &result) == OCU_OK &&
      count_lines(result.text.data, result.text.size) != count_lines(source, size))
    abort();
  ocu_text_free(&result.text);
  return 0;
}
