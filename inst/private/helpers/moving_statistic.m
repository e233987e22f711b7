## movNAME (X, WINDOW, ...) for real floating-point X, with Octave's options and MATLAB's.

function y = moving_statistic (name, x, window = [], varargin)
  [reach, dim, ends, omits] = read_arguments (name, x, gather (window), __cuda__ ("gather_nested", varargin));
  x = gpuArray (x);
  width = sum (reach) + 1;
  fold = @(operation, x) running_fold (operation, x, width, dim);
  ## From here on, NaN marks the elements that take no part.
  shrinks = strcmp (ends, "shrink");
  padded = extended (x, reach, dim, merge (shrinks, NaN, ends));
  switch (name)
    case {"min", "max"}
      y = fold (merge (name(2) == "a", @max, @min), padded);
    case "prod"
      y = fold (@times, choose (isnan (padded), 1, padded));
    case {"sum", "mean"}
      y = fold (@plus, choose (isnan (padded), 0, padded));
      if (strcmp (name, "mean"))
        y ./= fold (@plus, double (! isnan (padded)));
      endif
    otherwise
      y = over_windows (@(w) of_numbers (name, w), padded, true ([ones(1, dim - 1), width, 1]));
  endswitch
  if (! omits)
    is_missing = merge (shrinks, extended (isnan (x), reach, dim, false), isnan (padded));
    y = choose (fold (@or, is_missing), NaN, y);
  elseif (shrinks && any (strcmp (name, {"min", "max"})))
    y = choose (isnan (y) & fold (@or, extended (false (size (x), "gpuArray"), reach, dim, true)), merge (name(2) == "a", -Inf, Inf), y);
  endif
  ## As Octave does; some versions give doubles for singles.
  persistent widens = isa (movsum (single ([1; 2; 3]), 3), "double");
  y = squeeze (merge (widens, double (y), y));
endfunction

## REACH is the number of elements before and after the window's own.
function [reach, dim, ends, omits] = read_arguments (name, x, window, options)
  [dim, ends, omits] = deal (line_dimension (x, {}), "shrink", any (strcmp (name, {"min", "max"})));
  if (! isempty (options) && isnumeric (options{1}) && ! any (strcmp (name, {"var", "std"})))
    options = [{"dim"}, options];
  endif
  while (! isempty (options))
    if (any (strcmp (options{1}, {"omitnan", "includenan"})))
      omits = strcmp (options{1}, "omitnan");
      options(1) = [];
      continue;
    elseif (numel (options) > 1 && strcmpi (options{1}, "dim"))
      dim = line_dimension (x, options(2));
    elseif (numel (options) > 1 && strcmpi (options{1}, "Endpoints"))
      ends = options{2};
    else
      decline ();
    endif
    options(1:2) = [];
  endwhile
  reach = window(:)';
  if (is_whole (window))
    reach = [floor(window / 2), ceil(window / 2) - 1];
  endif
  paddings = struct ("shrink", "shrink", "fill", NaN, "same", "replicate", "periodic", "circular");
  if (ischar (ends) && isfield (paddings, ends))
    ends = paddings.(ends);
  elseif (! (is_real_matrix (ends) && isscalar (ends)))
    decline ();
  endif
  if (! (is_full_array (x) && isfloat (x) && isreal (x) && dim > 0 && isa (reach, "double") && numel (reach) == 2
         && are_dimensions (reach + 1) && any (reach) && sum (reach) < size (x, dim)))
    decline ();
  endif
endfunction

## The statistic of each column of W, without its NaNs.
function y = of_numbers (name, w)
  is_absent = isnan (w);
  count = sum (! is_absent, 1);
  average = @(v) sum (choose (is_absent, 0, v), 1) ./ count;
  switch (name)
    case "median"
      y = median_of_numbers (w);
    case "mad"
      ## Octave's versions differ on whether this is about the mean or the median.
      center = merge (movmad ([0; 0; 3], 3)(2) == 0, @median_of_numbers, average);
      y = center (abs (w - center (w)));
    otherwise
      y = average ((w - average (w)) .^ 2) .* (count ./ max (count - 1, 1));
      if (strcmp (name, "std"))
        y = sqrt (y);
      endif
  endswitch
endfunction
