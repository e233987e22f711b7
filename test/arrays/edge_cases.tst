## The corners where array libraries tend to part from Octave.

%!test
%! warning ("error", "cuda:host-fallback", "local");
%! [values, errors] = edge_cases ();
%! assert (disagreements ([values; errors], 8), "");
%! ## So that a mistake in a case cannot pass as an error on both sides.
%! cellfun (@(f) {f(@(x) x)}, values);
%! for f = errors'
%!   fail ("f{1} (@(x) x)");
%! endfor

%!assert (disagreements ({@(put) error("%s", class (put (1)))}),
%!        "@(put) error (\"%s\", class (put (1))): < gpuArray>, where the host has < double>\n")
%!error <element 2 is> assert_same ({[1, 2 + 8 * eps]}, {[1, 2]}, 2)
