## arrayfun compiles a scalar function into one kernel.

%!function [count, size] = escape_time (c, limit)
%!  z = 0;
%!  count = 0;
%!  while (count < limit && abs (z) <= 2)
%!    z = z ^ 2 + c;
%!    count++;
%!  endwhile
%!  size = abs (z);
%!endfunction

%!function [low, high] = ordered (a, b)
%!  if (a > b)
%!    [low, high] = ordered_already (b, a);
%!    return;
%!  endif
%!  [low, high] = ordered_already (a, b);
%!endfunction

%!function [a, b] = ordered_already (a, b)
%!endfunction

%!function total = odd_series (x, n)
%!  total = 0;
%!  for k = n:-1:1
%!    if (mod (k, 2) == 0)
%!      continue;
%!    elseif (total > 40)
%!      break;
%!    else
%!      [~, top] = ordered (x, single (k));
%!    endif
%!    for j = 0:0.1:0.3
%!      total += top * j;
%!    endfor
%!  endfor
%!endfunction

%!function y = switching (x)
%!  y = x;
%!  switch (x)
%!    case 1
%!      y = 2;
%!  endswitch
%!endfunction

%!function y = forever (x)
%!  y = forever (x);
%!endfunction

%!function y = two_classes (x)
%!  y = int8 (x);
%!  if (x > 1)
%!    y = x;
%!  endif
%!endfunction

%!test
%! c = linspace (-2, 0.5, 9) + 1i * linspace (-1, 1, 8)';
%! agrees (@(c) arrayfun (@(c) escape_time (c, 30), c), {c}, 64, 2);
%!test agrees (@(x, n) arrayfun (@odd_series, x, n), {single([0.5, 3, 20, 1]), [5, 0, 9, 30]}, 4);
%!test agrees (@(x, y) arrayfun (@ordered, x, y), {int8([1, 5]), int8([3, 2])}, 0, 2);
%!test agrees (@(x) arrayfun (@(x) x * 2 + 100 - (x > 0 || x < -9), x), {int8([-20, 7, 90])});
%!test agrees (@(x) arrayfun (@abs, x), {[-1, 2]});
%!assert (gather (arrayfun (@(a, b) a - b, gpuArray ([1; 2]), [10, 20])), [-9, -19; -8, -18])
%!assert (size (arrayfun (@(x) x + 1, gpuArray (zeros (0, 3)))), [0, 3])

## Captured scalars, arrays and functions; new values need no new kernel.
%!test
%! k = gpuArray ([1, 3, 2]);
%! for scale = [2, 5]
%!   table = scale * magic (3 + (scale > 2));
%!   inner = @(x) x / scale;
%!   f = @(k) inner (table(k, 2) + table(k + 1) * pi);
%!   [work, y] = work_of (@() arrayfun (f, k));
%!   assert (gather (y), arrayfun (f, gather (k)));
%!   assert (work.kernel, 1);
%! endfor
%! assert (work.new_kernels, 0);
%! fail ("gather (arrayfun (f, k + 9))", "subscript in arrayfun's function is out of range");

%!error id=cuda:domain gather (arrayfun (@(x) sqrt (x), gpuArray ([1, -1])))
%!error <cannot compile 'switch' in switching, line \d> arrayfun (@switching, gpuArray (1:2))
%!error <cannot compile a recursive call in forever> arrayfun (@forever, gpuArray (1:2))
%!error <'y', which is .*int8.* on> arrayfun (@two_classes, gpuArray (1:2))
%!error <cannot compile the expression \[x, x\]> arrayfun (@(x) [x, x], gpuArray (1:2))
%!error <cannot compile the call to sum> arrayfun (@(x) sum (x), gpuArray (1:2))
%!error <too many outputs> [a, b] = arrayfun (@(x) x + 1, gpuArray (1:2))

## Nested functions read their parents' variables, whatever their names.
%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("nesting.m", "function y = nesting (x, j)",
%!              "  e = 0.5; table = [10, 20, 30]; twice = @(v) 2 * v; k = 100;",
%!              "  function v = scaled (k)", "    v = e * k + j;", "  end",
%!              "  function v = sibling (k)", "    v = twice (scaled (k)) + table(k);", "  end",
%!              "  function v = middle (x)", "    shift = 3;",
%!              "    function w = inner (k)", "      w = shift + e * k;", "    end",
%!              "    v = arrayfun (@inner, x);", "  end",
%!              "  y = [arrayfun(@scaled, x); arrayfun(@sibling, x); arrayfun(@(v) scaled (v) + k, x); middle(x)];",
%!              "  e = 4;", "  y(end+1, :) = arrayfun (@scaled, x);", "end");
%! write_lines ("counting.m", "function y = counting (x)", "  total = 0;",
%!              "  function v = add (k)", "    total += k;", "    v = total;", "  end",
%!              "  y = [arrayfun(@add, x), total];", "end");
%! rehash ();
%! agrees (@(x) nesting (x, 7), {1:3});
%! agrees (@(x) nesting (x, 9), {1:3});
%! ## One that changes them runs on the host.
%! fail ("y = counting (gpuArray (1:3));", "warning", "arrayfun: no device version");
%! assert (gather (y), [1, 3, 6, 6]);
