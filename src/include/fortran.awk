# Writes blas.h or lapack.h (-v header=NAME) from fortran.table. MATLAB's routines take 64-bit
# integers and Octave's take 32-bit ones, so each is wrapped.

function wrap(name,   real, result, i, kind, a, count, formal, actual, before, after, types, tail) {
  real = name ~ /^i?[sc]/ ? "float" : "double"
  result = $3 == "-" ? "void" : $3 == "r" ? real : $3 == "n" ? "int" : "ocu_complex_" real
  for (i = 4; i <= NF; i++) {
    kind = substr($i, 1, 1)
    a = "a" (i - 3)
    formal = formal (i > 4 ? ", " : "") (kind ~ /[cnxp]/ ? "const " : "") \
      (kind == "c" ? "char" : kind ~ /[xy]/ ? real : "ptrdiff_t") " *" a
    types = types (i > 4 ? ", " : "") "const void *"
    count = length($i) < 2 ? "1" : "ocu_least(*a" substr($i, 2, 1) ", *a" substr($i, length($i)) ")"
    if (kind == "c")
      tail = tail ", 1"
    else if (kind == "n")
      before = before "  const int n" a " = ocu_mex_int(*" a ");\n"
    else if (kind == "p")
      before = before "  int *n" a " = ocu_narrow_pivots(" a ", " count ");\n"
    else if (kind == "Q")
      before = before "  ocu_narrow_in_place(" a ", " count ");\n"
    if (kind ~ /[NwPQ]/)
      after = after "  ocu_widen_in_place(" a ", " count ");\n"
    else if (kind == "p")
      after = after "  mxFree(n" a ");\n"
    actual = actual (i > 4 ? ", " : "") (kind == "n" ? "&n" : kind == "p" ? "n" : "") a
  }
  actual = actual tail
  gsub(/1/, "size_t", tail)
  printf "OCU_EXTERN_C %s ocu_fortran_%s(%s%s) __asm__(\"%s_\");\n", result, name, types, tail, name
  printf "static inline %s ocu_%s(%s) {\n%s", $3 == "n" ? "ptrdiff_t" : result, name, formal, before
  printf "  %socu_fortran_%s(%s);\n%s}\n", $3 == "-" ? "" : "return ", name, actual, after
  printf "#define %s ocu_%s\n#define %s_ ocu_%s\n\n", name, name, name, name
}

BEGIN {
  printf "/* Generated from fortran.table. */\n#pragma once\n#pragma GCC system_header\n\n"
  printf "#include \"ocu/fortran.h\"\n\n"
}

$1 == header {
  letters = match($2, /^\[.*\]/) ? substr($2, 2, RLENGTH - 2) : " "
  match($2, /[{].*[}]/)
  stems = split(substr($2, RSTART + 1, RLENGTH - 2), stem, ",")
  for (s = 1; s <= stems; s++)
    for (l = 1; l <= length(letters); l++)
      wrap((letters == " " ? "" : substr(letters, l, 1)) stem[s])
}
