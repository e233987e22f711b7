## Reductions, scans and transposes at sizes that take several warps, blocks and splits.

%!test
%! rand ("state", 1);
%! for dims = {[40000, 1], [3, 9000], [9000, 3], [300, 77], [16, 700], [5, 130, 6]}
%!   x = round (100 * rand (dims{1}));
%!   x(rand (size (x)) < 0.01) = NaN;
%!   whole = merge (isnan (x), 0, x);
%!   agrees (@(x) permute (x, [2, 1, 3]), {x});
%!   agrees (@(x) find (x > 50), {x});
%!   for dim = 1:2
%!     agrees (@(x) sum (x, dim), {whole});
%!     agrees (@(x) cumsum (x, dim), {whole});
%!     agrees (@(x) max (x, [], dim), {x}, 0, 2);
%!     agrees (@(x) cummin (x, dim), {x}, 0, 2);
%!     agrees (@(x) var (x, 0, dim), {1e6 + whole}, 1e4);
%!   endfor
%! endfor

%!test
%! x = gpuArray (single (randn (1e5, 1)));
%! for f = {@sum, @cumsum}
%!   assert (gather (f{1} (x)), gather (f{1} (x)));
%! endfor

## Saturation makes the order of a signed sum matter.
%!test agrees (@(x) sum (x, "native"), {int8(repmat ([100, 100, -90], 1, 500))});
%!test agrees (@(x) cumsum (x, "native"), {int8(repmat ([100, 100, -90], 1, 500))});

%!test
%! x = [3e200, -4e200, 1; 3e-200, 0, 4e-200];
%! for p = {1, 2, 3, Inf, -Inf, 0, "fro"}
%!   agrees (@(x) norm (x(2, :), p{1}) * 1e200, {x}, 8);
%! endfor
%! agrees (@(x) [norm(x, 1), norm(x, Inf), norm(x, "fro"), norm(x, "rows")'], {x}, 8);

## Octave's own ways with NaN.
%!test
%! for n = [2, 9]
%!   agrees (@(x) [all(x, 2); all(x')'; any(x, 2)], {[NaN, ones(1, n - 1); ones(1, n)]});
%! endfor
%! agrees (@(x) [norm(x, 1), norm(x, Inf), norm(fliplr (x), 1)], {[1, NaN; 2, 3]});

## Columns that start anywhere in a sector, in tiles of every width.
%!test
%! for type = {"double", "single", "uint8"}
%!   for dims = {[70, 261], [33, 130], [17, 515, 2]}
%!     x = cast (randi (255, dims{1}), type{1});
%!     agrees (@(x) permute (x, [2, 1, 3]) + 1, {x});
%!   endfor
%! endfor
