## Functions that are built in on the host work whatever the user's path holds.

## Every function that a script of the package names, and those that Octave's own code then calls.
%!function names = callable_names ()
%!  files = glob (project_file ("inst/private/*/*.m"));
%!  names = unique (regexp ([cellfun(@(file) {fileread(file)}, files){:}], '\<[a-z]\w*', "match"));
%!  names = [names, {"flip", "print_usage", "validsetinputs", "isvector", "narginchk"}];
%!  names = names(cellfun (@(name) any (exist (name) == [2, 5]) && ! iskeyword (name), names));
%!endfunction

%!test
%! scratch = enter_scratch_folder ();
%! forms = {"svd (a)", "[u, s, v] = svd (a(:, 1:2), 'econ'); y = abs (s)", "chol (a * a', 'lower')", ...
%!          "[l, u, y] = lu (a)", "[q, y, p] = qr (a)", "eig (a + a', 'matrix')", "det (a)", "pinv (a)", ...
%!          "kron (a, a)", "diag (a(:, 1), 1)", "triu (a, 1)", "linspace (a(1), 2, 4)", "a ^ 0.5", ...
%!          "sub2ind ([9, 9], a, a)", "issorted (a(:, 1))", "nth_element (a, 2)", "bsxfun (@plus, a, a(1, :))", ...
%!          "mat2cell (a, [1, 2]){2}", "sparse (a) * sparse (a') + sparse (a)", "[sparse(a); a](2:4, :)", ...
%!          "diag (a(:, 1)) * sparse (a)", "sum (a, [1, 2](1 + 0 * 1))", "cholinv (a * a')"};
%! has_y = ! cellfun (@isempty, regexp (forms, '\<y\>'));
%! forms(! has_y) = strcat ({"y = "}, forms(! has_y));
%! used = [regexp([forms{:}], '\w+', "match"), {"gpuArray", "gather", "builtin", "nargin", "nargout", "error"}];
%! for name = setdiff (callable_names (), used)
%!   write_lines (["mine/", name{1}, ".m"], sprintf ("function varargout = %s (varargin)", name{1}),
%!                sprintf ('  error ("the user''s %s was called");', name{1}), "end");
%! endfor
%! assert (all (isfile ({"mine/rows.m", "mine/merge.m", "mine/resize.m", "mine/deal.m"})));
%! lines = strcat (forms, {"; results{end+1} = y;"});
%! write_lines ("job.m", "warning off all; warning error cuda:host-fallback",
%!              "a = gpuArray ([4, 1, 2; 1, 3, 1; 2, 1, 5]); results = {}; addpath mine", lines{:},
%!              'builtin ("save", "results", "results"); builtin ("rmpath", "mine");');
%! [status, text] = system ('"$TEST_OCTAVE" job.m 2>&1');
%! assert (status == 0, text);
%! [a, results] = deal ([4, 1, 2; 1, 3, 1; 2, 1, 5], {});
%! eval ([lines{:}]);
%! assert_same (load ("results").results, results, 100);

## The user's own function still gets its calls, also from a callback, and with any arguments.
%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("rows.m", "function n = rows (x)", "  n = 7;", "end");
%! write_lines ("bounds.m", "function y = bounds (x, limits)", "  y = {class(x), limits};", "end");
%! restore = silence_warnings ();
%! rehash ();
%! unwind_protect
%!   assert (gather (bsxfun (@(a, b) a + b + rows (a), gpuArray (1), [1, 2])), [9, 10]);
%!   assert (bounds (gpuArray (1), [1, 2]), {"gpuArray", [1, 2]});
%! unwind_protect_cleanup
%!   clear scratch rows bounds
%! end_unwind_protect

## So does one that shadows an m-file with a native version, but not from the package's scripts.
%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("flip.m", "function y = flip (x, varargin)", "  y = class (x);", "end");
%! write_lines ("job.m", "1;", "function y = trace (x)", "  y = 7;", "end", "g = gpuArray ([1, 2; 3, 4]);",
%!              "printf ('%s %d %d', flip (g), trace (g), cumsum (g, 'reverse')(1), cumsum (g([]), 'reverse'));");
%! [~, text] = system ('"$TEST_OCTAVE" job.m 2>/dev/null');
%! assert (strtrim (text), "gpuArray 7 4");
