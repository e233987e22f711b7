function totals = accumarray (varargin)
  ## Sums by one column of subscripts are too common in loops to pay for the checks below.
  if (nargin <= 3 && ! isempty ((totals = __cuda__ ("plain_sums", varargin{:}))))
    return;
  endif
  [subscripts, values, dims, f, fill, is_sparse] = [varargin, cell(1, 5)]{1:6};
  [dims, fill, is_sparse] = gather (dims, fill, is_sparse);
  name = "sum";
  if (is_function_handle (f))
    name = func2str (f);
  endif
  if (isempty (fill))
    fill = 0;
  endif
  cells = [];
  if (nargin == 6 && isequal (is_sparse, 1) && (isempty (f) || isequal (f, @sum)))
    totals = builtin ("accumarray", subscripts, values, dims, f, fill, true);
    return;
  elseif (nargin <= 6 && (isempty (f) || is_function_handle (f)) && is_reducible (values, name)
      && is_full_array (fill) && isscalar (fill) && (isempty (is_sparse) || isequal (is_sparse, 0)))
    [cells, dims] = linear_subscripts (subscripts, dims);
  endif
  if (isempty (cells) || ! (isscalar (values) || (isvector (values) && numel (values) == numel (cells))))
    totals = __cuda__ ("on_host", "accumarray", varargin{:});
  elseif (strcmp (name, "sum"))
    totals = reshape (sums (cells, prod (dims), values, fill), dims);
  elseif (any (strcmp (name, {"min", "max"})))
    totals = reshape (extremes (cells, prod (dims), values, fill, name), dims);
  else
    totals = reshape (bin_statistic (name, cells, prod (dims), values, fill), dims);
  endif
endfunction

function tf = is_reducible (values, name)
  tf = (is_full_array (values)
        && (any (strcmp (name, {"sum", "numel", "length", "nnz"}))
            || (isreal (values) && any (strcmp (name, {"min", "max"})))
            || (islogical (values) && any (strcmp (name, {"any", "all", "mean"})))
            || (isfloat (values) && any (strcmp (name, {"mean", "sumsq", "var", "std", "median"})))));
endfunction

## CELLS is empty unless the subscripts are valid and lie within DIMS.
function [cells, dims] = linear_subscripts (subscripts, dims)
  cells = [];
  if (is_full_array (subscripts) && ismatrix (subscripts))
    subscripts = split_columns (gpuArray (subscripts));
  elseif (iscell (subscripts) && ! isempty (subscripts) && all (cellfun (@is_full_array, subscripts))
          && all (cellfun (@numel, subscripts) == numel (subscripts{1})))
    subscripts = cellfun (@(s) {gpuArray(s)(:)}, subscripts(:)');
  else
    return;
  endif
  largest = cellfun (@(s) __cuda__ ("largest_subscript", s), subscripts);
  if (isempty (dims))
    dims = [largest, ones(1, isscalar (largest))];
  elseif (! are_dimensions (dims) || isscalar (dims))
    return;
  endif
  dims = double (dims(:)');
  if (! isfinite (prod (dims)))
    return;
  elseif (isscalar (largest) && largest <= prod (dims))
    cells = subscripts{1};
  elseif (numel (largest) == numel (dims) && all (largest <= dims))
    cells = double (subscripts{1});
    for k = 2:numel (dims)
      cells += prod (dims(1:k-1)) * (double (subscripts{k}) - 1);
    endfor
  endif
endfunction

## A single column stays the same array, which remembers its largest subscript.
function list = split_columns (x)
  list = {x};
  if (! iscolumn (x))
    list = arrayfun (@(k) {x(:, k)}, 1:columns (x));
  endif
endfunction

function totals = reduce (cells, count, values, name)
  if (isscalar (values))
    values = repmat (gpuArray (values), size (cells));
  endif
  totals = __cuda__ ("bins", cells, count, values, name);
endfunction

function totals = sums (cells, count, values, fill)
  if (! isfloat (values))
    values = double (values);
  endif
  if (isa (values, "double") && is_whole (values))
    totals = __cuda__ ("bins", cells, count) * values + 0;
  else
    totals = reduce (cells, count, values, "sum");
  endif
  if (fill != 0)
    totals(__cuda__ ("bins", cells, count) == 0) = fill;
  endif
endfunction

## Octave fills the empty bins of floating-point extremes only with 0, and only if no value lies on
## the wrong side of it.  Otherwise they are NaN.
function totals = extremes (cells, count, values, fill, name)
  totals = reduce (cells, count, values, name);
  if (islogical (values))
    totals = double (totals);
  endif
  if (isfloat (values) && fill == 0)
    is_filled = all (merge (strcmp (name, "max"), 1, -1) * values(:) >= 0);
    totals = choose (isnan (totals) & is_filled, 0, totals);
  elseif (! isfloat (values) && ! isnan (fill))
    totals(__cuda__ ("bins", cells, count) == 0) = fill;
  endif
endfunction
