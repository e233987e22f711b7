## The usual forms of interpolation and gradient give Octave's answers, in one kernel.

%!function check (f, inputs, kernels = 1)
%!  agrees (f, inputs, 64);
%!  inputs = cellfun (@(x) {gpuArray(x)}, inputs);
%!  gather (f (inputs{:}));
%!  work = work_of (@() f (inputs{:}));
%!  assert ([work.download, max(work.kernel, kernels)], [0, kernels]);
%!endfunction

%!shared knots, points, z, cube
%! rand ("state", 1);
%! knots = [1, 1.5, 3, 4.25, 5];
%! points = [knots, 0.5, 5.5, NaN, 2.25, 1.25, Inf, 1 + 4 * rand(1, 9)];
%! z = rand (5);
%! cube = rand (5, 5, 5);

%!test
%! for method = {"linear", "nearest", "previous"}
%!   for fill = {{}, {7}, {"extrap"}}
%!     f = @(x, y, xi) interp1 (x, y, xi, method{1}, fill{1}{:});
%!     check (f, {knots, [z(1:3), Inf, 2], reshape(points, 4, 5)});
%!     check (f, {knots', single(z(:, 1:2)), points}, 3);
%!   endfor
%! endfor
%!test check (@(y, xi) interp1 (1:5, y, xi), {complex(z(:, 1), 1), single(points)}, 2);
%!test agrees (@interp1, {fliplr(knots), z(1, :), points}, 64);
%!test agrees (@(x, y, xi) interp1 (x, y, xi), {[1, 2, 2, 3, 5], z(1, :), points}, 64);

%!test
%! for method = {"linear", "nearest"}
%!   check (@(z, x, y) interp2 (z, x, y, method{1}), {z, points, circshift(points, 7)});
%!   check (@(z, x, y) interp2 (z, x, y, method{1}, -1), {single(z), points', points(1:9)}, 5);
%!   [x, y] = meshgrid (knots, 1:5);
%!   check (@(varargin) interp2 (varargin{:}, method{1}), {x, y, z, points, fliplr(points)}, 3);
%! endfor
%!test
%! inside = points(isfinite (points));
%! agrees (@(z, x, y) interp2 (z, x, y, "cubic"), {z, inside', circshift(inside, 7)'}, 1024);
%! agrees (@(z, x, y) interp2 (2:2:10, 1:5, z, 2 * x, y, "cubic", 0), {z, inside, inside(1:9)'}, 1024);
%! if (any (interp2 (z, 1, "cubic")(:) != interp2 (z, 1, "pchip")(:)))
%!   check (@(z, x, y) interp2 (z, x, y, "cubic"), {z, inside', circshift(inside, 7)'}, 3);
%! endif

%!test
%! points(isnan (points)) = 3;   # on which Octave's interpn can loop for ever
%! queries = {points, circshift(points, 3), circshift(points, 11)};
%! for f = {@interp3, @interpn}
%!   for method = {"linear", "nearest"}
%!     check (@(varargin) f{1} (varargin{:}, method{1}), [{cube}, queries]);
%!     check (@(varargin) f{1} (knots, 1:5, knots, varargin{:}, method{1}, 9),
%!            [{single(cube)}, cellfun(@(x) {reshape(x, 4, 5)}, queries)], 4);
%!   endfor
%!   agrees (f{1}, {cube(:, 1:4, :), [1.5, 2], [2.5, 3, 4.5], [1, 4.5]}, 64);
%! endfor

%!test check (@(x) ppval (spline (knots, z(1, :)), x), {reshape(points, 2, 5, 2)});

%!function y = slopes (count, varargin)
%!  [parts{1:count}] = gradient (varargin{:});
%!  y = parts{end};
%!endfunction
%!test
%! for count = 1:3
%!   check (@(x) slopes (count, x), {cube(1:4, 1:3, :)});
%!   check (@(x) slopes (count, x, 0.5, knots(1:4), 3), {single(cube(1:4, 1:2, :))}, 2);
%! endfor
%! check (@gradient, {z(:, 1), knots'}, 2);
%! check (@(x) gradient (x, 0.1), {complex(z(1, :), 2)});

## Which arguments decide the class.
%!test
%! agrees (@(x, h) gradient (x, h), {z, single(2)}, 2^32);
%! agrees (@(y, xi) interp1 (1:5, y, xi, "nearest", single (2)), {z(:, 1), [0, 2.2]});
%! agrees (@(v, q) interpn (v, q, single (q), q), {cube, [1.5, 2.25]}, 64);
