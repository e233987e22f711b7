## MATLAB's types and libraries.

%!shared scratch, source
%! scratch = enter_scratch_folder ();
%! source = project_file ("test/mexcuda/dimensions.c");
%! copyfile (source, "as_cpp.cpp");

%!test
%! for build = {source, "-largeArrayDims", 8; source, "-compatibleArrayDims", 4;
%!              "as_cpp.cpp", "-R2018a", 8; "as_cpp.cpp", "-compatibleArrayDims", 4}.'
%!   mexcuda ("-silent", "-output", "dimensions", build{1:2}, "-Wall", "-Werror=conversion-null");
%!   [made, index, bytes] = dimensions (ones (2, 3, 4));
%!   assert (cellfun (@size, made, "UniformOutput", false), repmat ({[2, 3, 4]}, 1, 8));
%!   assert ([index, bytes], [23, build{3}]);
%! endfor

## Code that keeps the result of mxGetDimensions in a type of its own choice.
%!test
%! for case_ = {"old.c", "const int *d = mxGetDimensions (a);";
%!              "old.cu", "const int *d = mxGetDimensions (a);";
%!              "cast.cpp", "int *d = (int *) mxGetDimensions (a);";
%!              "own.cpp", "const int64_t *d = mxGetDimensions (a);"}.'
%!   write_constant_mex (case_{1}, "columns (in[0])",
%!                       ["static double columns (const mxArray *a) { ", case_{2}, " return d[1]; }"]);
%!   mexcuda ("-silent", "-output", "second_extent", case_{1});
%!   assert (second_extent (ones (2, 5)), 5);
%! endfor

%!test
%! write_lines ("parts.c", '#include "matrix.h"',
%!   "void mexFunction (int nlhs, mxArray *out[], int nrhs, const mxArray *in[]) {",
%!   "#if MX_HAS_INTERLEAVED_COMPLEX",
%!   "  out[0] = mxCreateDoubleScalar (mxGetComplexDoubles (in[0])[1].imag);",
%!   "#else", "  out[0] = mxCreateDoubleScalar (-mxGetPi (in[0])[1]);", "#endif", "}");
%! mexcuda -silent -R2017b parts.c
%! assert (parts ([1i, 5i]), -5);
%! mexcuda -silent -R2018a parts.c
%! assert (parts ([1i, 5i]), 5);

%!test
%! mexcuda ("-silent", project_file ("test/mexcuda/linear_algebra.c"), "-lmwblas", "-lmwlapack");
%! A = [1, 2, 3; 4, 5, 6; 8, 8, 10];
%! b = [1; -9; 2];
%! [product, solution, pivots, info, largest] = linear_algebra (A, b);
%! assert (product, A * A.');
%! assert (solution, A \ b, 1e-12);
%! assert ({pivots, info, largest}, {int64([3, 2, 3]), 0, 2});

## Pivots that go in and come out: the third column is asked to lead.
%!test
%! write_constant_mex ("pivoted.c", "order (mxGetPr (mxDuplicateArray (in[0])))", '#include "lapack.h"',
%!   "static double order (double *a) { ptrdiff_t n = 3, room = 99, info, p[] = {0, 0, 1}; double t[3], w[99];",
%!   "  dgeqp3 (&n, &n, a, &n, p, t, w, &room, &info); return 100 * p[0] + 10 * p[1] + p[2] + info; }");
%! mexcuda -silent pivoted.c -lmwlapack
%! assert (pivoted (diag ([5, 9, 1])), 321);
