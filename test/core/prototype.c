/* The prototype parser: what it reads, what it refuses, and that no cut-off text overruns it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "expect.h"
#include "launch/prototype.h"

static const char source[] =
    "typedef unsigned long long wide; using real = float;\n"
    "#define PAIR double2\n#define LOOP LOOP\n"
    "#ifdef X\ntypedef float either;\n#else\ntypedef double either;\n#endif\n"
    "/* __global__ void hidden(int); */ const char *s = \"__global__ void quoted(\\\"\";\n"
    "__global__ void declared(int);\n"
    "template <int N> __global__ void __launch_bounds__(N, (2)) found(real *x) { { f('}'); } }";

static ocu_status parse(const char *text, ocu_signature_codes *codes) {
  return ocu_prototype_parse(ocu_span_of(text), ocu_span_of(source), codes);
}

static void check_types(void) {
  enum { POINTER = OCU_CODE_POINTER, READ = OCU_CODE_POINTER | OCU_CODE_CONST };
  static const struct {
    const char *text;
    unsigned code;
  } cases[] = {{"unsigned", OCU_CODE(OCU_KIND_UNSIGNED, 4, 1)},
               {"long unsigned int size_t", OCU_CODE(OCU_KIND_UNSIGNED, 8, 1)},
               {"signed char c = 3", OCU_CODE(OCU_KIND_SIGNED, 1, 1)},
               {"float *const __restrict__ x", OCU_CODE(OCU_KIND_FLOAT, 4, 1) | POINTER},
               {"double const x[N + 1]", OCU_CODE(OCU_KIND_FLOAT, 8, 1) | READ},
               {"const uchar4*", OCU_CODE(OCU_KIND_UNSIGNED, 1, 4) | READ},
               {"thrust::complex<real> *z", OCU_CODE(OCU_KIND_FLOAT, 4, 2) | POINTER},
               {"std::uint16_t /* , */ n", OCU_CODE(OCU_KIND_UNSIGNED, 2, 1)},
               {"wide n", OCU_CODE(OCU_KIND_UNSIGNED, 8, 1)},
               {"const PAIR *p", OCU_CODE(OCU_KIND_FLOAT, 8, 2) | READ}};
  ocu_signature_codes codes;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect(parse(cases[i].text, &codes) == OCU_OK && codes.count == 1 &&
               codes.code[0] == cases[i].code,
           cases[i].text);
  expect(parse(" void ", &codes) == OCU_OK && codes.count == 0, "void");

  const char *const refused[] = {"float **x", "int,",        "int &x", "quad q",
                                 "either x",  "long double", "const"};
  for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
    expect(parse(refused[i], &codes) == OCU_INVALID_INPUT, refused[i]);
}

static void check_limits(void) {
  ocu_signature_codes codes;
  expect(parse("LOOP x", &codes) == OCU_PAST_LIMIT, "a macro that names itself");
  ocu_text list = {0};
  for (int i = 0; i < OCU_MAX_PARAMETERS; i++)
    ocu_text_print(&list, "%sint", i ? "," : "");
  expect(parse(list.data, &codes) == OCU_OK, "the most parameters");
  ocu_text_print(&list, ",int");
  expect(parse(list.data, &codes) == OCU_PAST_LIMIT, "one parameter more");
  ocu_text_free(&list);
}

static void check_kernels(void) {
  ocu_span rest = ocu_span_of(source);
  ocu_kernel_text k;
  expect(ocu_next_kernel(&rest, &k) && ocu_span_is(k.name, "declared") && ocu_span_is(k.body, ""),
         "a declaration");
  expect(ocu_next_kernel(&rest, &k) && ocu_span_is(k.name, "found") &&
             ocu_span_is(k.parameters, "real *x") && ocu_span_is(k.body, " { f('}'); } "),
         "a definition");
  expect(!ocu_next_kernel(&rest, &k), "the end");
}

/* Each copy has exactly its own size, so that a sanitizer sees any read past it. */
static void check_cut_text(void) {
  for (size_t size = 1; size < sizeof source; size++) {
    char *copy = malloc(size);
    if (!copy)
      abort();
    const ocu_span whole = {memcpy(copy, source, size), copy + size};
    ocu_signature_codes codes;
    ocu_kernel_text k;
    for (ocu_span rest = whole; ocu_next_kernel(&rest, &k);)
      expect(k.body.end <= whole.end, "a body inside the text");
    ocu_prototype_parse(whole, whole, &codes);
    ocu_prototype_parse(ocu_span_of("PAIR, real, wide"), whole, &codes);
    free(copy);
  }
}

int main(void) {
  check_types();
  check_limits();
  check_kernels();
  check_cut_text();
  return failures != 0;
}
