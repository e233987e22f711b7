## Host edges of equal bins that cover the finite elements of X: COUNT of them, or those of WIDTH, or
## else as many as suit the data.  LIMITS, if given, are the outer edges.

function edges = round_edges (name, x, count, width, limits)
  is_positive = @(v) isempty (v) || (isnumeric (v) && isreal (v) && isscalar (v) && v > 0 && v < Inf);
  [count, width, limits] = __cuda__ ("gather_nested", {count, width, limits}){:};
  if (! (is_positive (count) && is_positive (width) && all (count == fix (count))))
    refuse (name, "the number of bins must be a positive whole number, and their width positive");
  elseif (! (isempty (limits) || (isnumeric (limits) && isreal (limits) && numel (limits) == 2
                                  && all (isfinite (limits)) && limits(1) <= limits(2))))
    refuse (name, "BinLimits must be two finite numbers in rising order");
  elseif (! ((isnumeric (x) || islogical (x)) && isreal (x)))
    refuse (name, "X must be a full real array");
  endif
  [count, width, limits] = deal (double (count), double (width), double (limits));
  x = double (x(:));
  x = x(isfinite (x) & x >= [limits(:); -Inf](1) & x <= [Inf; limits(:)](end));
  summary = [0, 1, 0, 0];
  if (! isempty (x))
    summary = gather ([min(x), max(x), std(x), double(all (x == fix (x)))]);
  endif
  [low, high] = num2cell ([limits(:)', summary](1:2)){:};
  if (low == high && isempty (width))
    edges = linspace (low - 0.5, high + 0.5, [count, 1](1) + 1);
    return;
  elseif (! isempty (count) && ! isempty (limits))
    edges = linspace (low, high, count + 1);
    return;
  elseif (! isempty (count))
    step = 10 ^ floor (log10 ((high - low) / count));
    start = min (step * floor (low / step), low);
    edges = start + step / 10 * ceil ((high - start) / count / (step / 10)) * (0:count);
  elseif (isempty (width) && summary(4) && high - low <= 50)
    edges = floor (low) - 0.5:ceil (high) + 0.5;
  else
    if (isempty (width))        # Scott's rule, to the nearest round number
      width = merge (summary(3) > 0, 3.5 * summary(3) / numel (x) ^ (1/3), high - low);
      choices = 10 ^ floor (log10 (width)) * [1, 2, 3, 5, 10];
      width = choices(nthargout (2, @min, abs (choices - width)));
    endif
    width = max (width, (high - low) / 65536);
    start = merge (isempty (limits), min (width * floor (low / width), low), low);
    edges = start + width * (0:max (1, ceil ((high - start) / width)));
  endif
  edges(end) = max (edges(end), high);
  if (! isempty (limits))
    edges = [low, edges(edges > low & edges < high), high];
  endif
endfunction
