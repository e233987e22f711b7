function y = diag (varargin)
  [x, k] = [varargin, {0}]{1:2};
  if (nargin == 3 && is_full_array (x) && isvector (x) && all (cellfun (@(n) is_whole (n) && n >= 0, varargin(2:3))))
    [m, n] = gather (varargin{2:3});
    x = resize (gpuArray (x)(:), min (m, n), 1);
    if (isfloat (x) && ! isempty (x))
      y = __cuda__ ("diagonal", x, m, n);
    else
      y = resize (diag (x), m, n);
    endif
    return;
  elseif (nargin > 2 || ! is_full_array (x) || ! ismatrix (x) || ! is_whole (k))
    decline ();
  endif
  x = gpuArray (x);
  k = double (gather (k));
  if (isvector (x) && k == 0 && isfloat (x))
    y = __cuda__ ("diagonal", x, numel (x), numel (x));
  elseif (is_diagonal (x) && k == 0)
    y = diag (x);
  elseif (isvector (x))
    n = numel (x) + abs (k);
    y = zeros (n, n, "like", x);
    y(diagonal (n, n, k)) = x;
  else
    y = x(diagonal (rows (x), columns (x), k))(:);
  endif
endfunction

## The linear indices of diagonal K of an M by N matrix.
function indices = diagonal (m, n, k)
  first = 1 + max (-k, 0) + m * max (k, 0);
  count = min (m - max (-k, 0), n - max (k, 0));
  indices = first:(m + 1):(first + (count - 1) * (m + 1));
endfunction
