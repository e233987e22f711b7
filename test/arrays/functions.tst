## Every function of core Octave that the package's table lists gives Octave's class and value.

%!function inputs = candidates ()
%!  A = single ([4, 1, 2; 1, 3, 0; 2, 0, 5]);
%!  [v, t, w] = deal (single ([3, 1, 2]), single ([1, 2, 3]), single ([0.2, 0.5, 0.7]));
%!  [u, long] = deal (uint8 ([3, 5]), single (mod ((1:40)' .^ 2, 17)));
%!  [x, y, z] = deal ([0; 1; 0; 1; 0.4], [0; 0; 1; 1; 0.3], [0; 0.2; 0.1; 1; 2]);
%!  cube = reshape (1:27, 3, 3, 3);
%!  [S, R, pp] = deal (double (A), chol (double (A)), mkpp ([0, 1, 2], [1, 0; 2, 1]));
%!  [Q, f, g] = deal (eye (3), @(x) x, @(x, varargin) x);
%!  inputs = {{w}, {A}, {v}, {single(3)}, {u}, {w, t}, {A, v'}, {A, A}, {v, 2}, {A, 2}, {u, 1}, ...
%!            {w, t, v}, {A, 1, 1}, {t, v, w + 1}, {t, v, 1}, {v', t'}, {S}, {3}, {3, 2}, {3, 2, 0.5}, ...
%!            {x, y}, {x, y, z}, {[x, y]}, {A, A, A, A}, {f, v}, {f, 0, 1}, {f, long, 3}, {long, 3}, ...
%!            {long, 1}, {long, long}, {long, 1, 1}, {pp, w}, {cube}, {u, "uint16"}, {true(1, 8), "uint8"}, ...
%!            {R, 1, [9; 1; 1; 1]}, {Q, R, 1}, {Q, R, 1, 2}, ...
%!            {Q, R, 1, v'}, {Q, R, [1; 2; 3], [1; 2; 3]}, {Q, R, [1, 0, 1]}, {Q, R, Q, Q, [1, 0, 1]}, ...
%!            {A, [1, 2], 3}, {v, [1, 2; 2, 1]}, {x, y, z, 0.5, 0.5}, {x, y, z, z, 0.4, 0.4, 0.4}, ...
%!            {[x, y], z, [0.5, 0.5]}, {x, y, [1, 2, 3], 0.1, 0.1}, {[x, y], [1, 2, 3], [0.1, 0.1]}, ...
%!            {g, 0, 1, 0, 1}, {g, 0, 1, 0, 1, 0, 1}, {[1, 2, 3, 4], [2, 3, 2, 2]}, {S, [1; 2; 3], 2}, ...
%!            {S, [1; 2; 3]}, {S, S, S}, {v, 1, 2}, {v, t, 3}, {A / 5}, {cube / 27}, {[1, 2; 2, 1], S / 5}, ...
%!            {0.5, 0.1, 1, 5}, {[0.5, 0.2], 0.1, 5}, {long, "triangle", 2}, {long, ones(40, 1), 1, 2}, ...
%!            {[1; 1; 1], S, [1; 2; 3], S, [1; 1; 1]}, {"minij", 3}, {[1; 2], [1, 2; 3, 4]}, ...
%!            {"ab", 2}, {[1; 2]}};
%!endfunction

%!function inputs = own_inputs (name)
%!  [pp, S, long] = deal (mkpp ([0, 1, 2], [1, 0; 2, 1]), sparse ([4, 1; 1, 3]), mod ((1:40)' .^ 2, 17));
%!  table = struct ("spencer", {{long}}, "movfun", {{@mean, long, 3}}, "ppint", {{pp, 1}}, "ppder", {{pp, 1}},
%!                  "hadamard", {{4}}, "ichol", {{S}}, "ilu", {{S}}, "treelayout", {{[0, 1, 1]}},
%!                  "legendre", {{2, [0.1, 0.5]}}, "polyaffine", {{[1, 2], [3, 4]}});
%!  inputs = {};
%!  if (isfield (table, name))
%!    inputs = {table.(name)};
%!  endif
%!endfunction

## Octave's own runs makeinfo, which is too slow for thousands of wrong calls.
%!function print_usage (varargin)
%!  error ("Octave:invalid-fun-call", "Invalid call");
%!endfunction

%!function result = run_quietly (name, inputs)
%!  rand ("state", 1);
%!  randn ("state", 1);
%!  evalc ("result = feval (name, inputs{:});");
%!endfunction

## Up to three lists of arguments that the host accepts; the device gets their first numeric array,
## and then all of them, as gpuArrays.  A function that takes none of the lists is a failure.
%!function text = try_function (name, is_on_device)
%!  [text, tried] = deal ("", 0);
%!  for inputs = [own_inputs(name), candidates()]
%!    try
%!      want = run_quietly (name, inputs{1});
%!    catch failure
%!      if (any (regexp (failure.message, "unavailable or disabled|failed to load|not supported on this")))
%!        return;                 # this Octave lacks the library behind it
%!      endif
%!      continue;
%!    end_try_catch
%!    arrays = find (cellfun (@(x) isnumeric (x) || islogical (x), inputs{1}));
%!    for moved = {arrays(1), arrays}(1:1 + (numel (arrays) > 1 && ! is_on_device))
%!      device = inputs{1};
%!      device(moved{1}) = cellfun (@(x) {gpuArray(x)}, device(moved{1}));
%!      before = __cuda__ ("counters").host_fallback;
%!      try
%!        got = __cuda__ ("gather_nested", run_quietly (name, device));
%!        if (is_on_device)
%!          has_single = any (cellfun ("isclass", inputs{1}, "single"));
%!          assert_same (got, want, 100 * merge (has_single && isa (want, "double"), 2^29, 1));
%!        else
%!          assert (isequaln (got, want) && strcmp (class (got), class (want)), "another result");
%!        endif
%!        assert (__cuda__ ("counters").host_fallback == before, is_on_device);
%!      catch failure
%!        text = [text, name, ": ", strtrim(failure.message), "\n"];
%!      end_try_catch
%!    endfor
%!    if (++tried == merge (is_on_device, 1, 3))
%!      break;
%!    endif
%!  endfor
%!  if (tried == 0)
%!    text = [name, ": no arguments suit it\n"];
%!  endif
%!endfunction

%!test
%! restore = silence_warnings ();
%! text = "";
%! for [route, name] = __cuda__ ("routes")
%!   draws = any (strcmp (name, {"etreeplot", "freqz_plot", "treeplot", "voronoi", "brighten"}));
%!   takes_no_array = any (strcmp (name, {"rosser", "unmkpp", "ppjumps"}));
%!   fails_on_the_host = any (strcmp (name, {"diffpara", "arch_test"}));
%!   has_free_signs = strcmp (name, "orth");          # call_forms.txt compares its projection
%!   if (any (strcmp (route, {"host", "composed"})) && ! (draws || takes_no_array || fails_on_the_host || has_free_signs))
%!     text = [text, try_function(name, strcmp (route, "composed"))];
%!   endif
%! endfor
%! assert (text, "");

## The warning comes once for each function, or every time when it is an error.
%!test
%! g = gpuArray ([1, 2]);
%! warning ("on", "cuda:host-fallback", "local");
%! assert (any (regexp (evalc ("y = erfi (g);"), "erfi: no device version")));
%! assert (evalc ("erfi (g);"), "");
%! assert (isgpuarray (y));
%! warning ("error", "cuda:host-fallback", "local");
%! for k = 1:2
%!   fail ("erfi (g)", "erfi: no device version");
%! endfor

## After a change to the table, make function-page brings the manual up to date.
%!assert (fileread (project_file ("doc/functions.md")), function_page ())

%!test
%! for x = {single([1, 2, 4]), single(3), single([1, 2; 4, 3; 0, 9])}
%!   agrees (@corr, x, 8);
%!   agrees (@cov, x, 8);
%! endfor

## A handle reaches the device version, and not Octave's code for the same name.
%!test
%! g = gpuArray ([1; 2; 2]);
%! called = [];
%! for f = {@sum, @mean, @var, @circshift, @repmat, @accumarray, @isequal}
%!   f{1} (g, 1);
%!   profile clear;
%!   profile on;
%!   f{1} (g, 1);
%!   profile off;
%!   called(end+1) = numel (profile ("info").FunctionTable);
%! endfor
%! assert (called, repmat (called(1), size (called)));

%!assert (cellfun ("nnz", {gpuArray([1, 0, 2]), 1}, "UniformOutput", false){1} == 2)

## The statement's outputs, ignored ones too, are not those of the call inside it.
%!test
%! warning ("off", "cuda:host-fallback", "local");
%! g = gpuArray ([1, 2; 3, 4]);
%! [~, ~, c] = num2cell (g){:};
%! [~, d] = mat2cell (g, [1, 1]){:};
%! [~, e] = size (tril (g)(:, 1));
%! assert ({gather(c), gather(d), e}, {2, [3, 4], 1});

## A method of the user's own comes first.
%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("@gpuArray/erfi.m", "function y = erfi (x)", '  y = "mine";', "end");
%! rehash ();
%! assert (erfi (gpuArray (1)), "mine");

%!test validateattributes (gpuArray (1:3), {"gpuArray"}, {"row", "positive"});
%!test validateattributes (gpuArray (1:3), {"double"}, {"<", gpuArray(4)});
%!error <must be column> validateattributes (gpuArray (1:3), {"gpuArray"}, {"column"})
%!error <must be of class> validateattributes (1, {"gpuArray"}, {"<", gpuArray(4)})
%!test agrees (@(a) a ^ 0.5, {[4, 1; 2, 3]}, 100)

## Values at the edges of single functions.
%!test
%! x = [0, 1e-300, 1e-30, -1e-8, 1e-4, 2^-10, 0.002, 0.05, 2.5]';
%! for n = {0:4, [-3, 10, 50, 128]}
%!   assert (gather (besselj (gpuArray (n{1}), x)), real (besselj (n{1}, x)), 5e-12);
%!   assert (gather (besselj (gpuArray (n{1}), x(1:5))), real (besselj (n{1}, x(1:5))), -1e-11);
%! endfor
%!test
%! for top = {flintmax(), flintmax("single")}
%!   [a, b] = deal (top{1} - [2, 4, 1, 0], top{1} - [1; 3]);
%!   agrees (@(a, b) [mod(a, b), rem(-a, b), arrayfun(@mod, a(1), b(1)) * [1; 1]], {a, b});
%! endfor
%!test agrees (@(x) 1 ./ [median(x), median(-x), median(x(2:end))], {-zeros(9001, 1)})
%!test agrees (@nextpow2, {[2 .^ [-1074, -1040, 3, 100] * (1 + 2^-30), 2^100 * (1 + eps), 0, 8]})
%!test
%! warning ("off", "cuda:host-fallback", "local");
%! assert (gather (gcd (gpuArray (3 * 2^70), [35, 57])), [1, 3]);
%! assert (gather (gcd (gpuArray (single (3 * 2^40)), [35, 57])), single ([1, 3]));
%!test
%! for first = {0.5, complex(Inf, 1)}
%!   assert (gather (logspace (gpuArray (first{1}), 2, 5)), logspace (first{1}, 2, 5), -4 * eps);
%! endfor

%!error <must be a scalar or array of integers> bitshift (gpuArray (4), 1.5)
