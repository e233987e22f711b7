/* A libFuzzer target for the reader of kernels' prototypes. */
#include <stdint.h>
#include <stdlib.h>

#include "launch/prototype.h"

static void check_inside(ocu_span part, ocu_span whole) {
  if (part.start < whole.start || part.end < part.start || part.end > whole.end)
    abort();
}

/* What is accepted must be something that a launch has room for. */
static void parse(ocu_span parameters, ocu_span source) {
  ocu_signature_codes codes;
  if (ocu_prototype_parse(parameters, source, &codes) != OCU_OK)
    return;
  for (unsigned i = 0; i < codes.count; i++) {
    const unsigned code = codes.code[i];
    const unsigned bytes = OCU_CODE_BYTES(code);
    if (bytes == 0 || bytes > 8 || (bytes & (bytes - 1)) || OCU_CODE_LANES(code) < 1 ||
        OCU_CODE_LANES(code) > 4)
      abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const ocu_span source = {(const char *)data, (const char *)data + size};
  ocu_check_nesting(source);
  parse(source, source);
  ocu_kernel_text kernel;
  for (ocu_span rest = source; ocu_next_kernel(&rest, &kernel);) {
    check_inside(kernel.name, source);
    check_inside(kernel.parameters, source);
    check_inside(kernel.body, source);
    parse(kernel.parameters, source);
  }
  return 0;
}
