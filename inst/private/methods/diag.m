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
  elseif (nargin > 2 || ! is_full_array (x) || ! isvector (x) || ! is_whole (k))
    decline ();
  endif
  x = gpuArray (x);
  k = double (gather (k));
  n = numel (x) + abs (k);
  y = zeros (n, n, "like", x);
  first = 1 + max (-k, 0) + n * max (k, 0);
  y(first:(n + 1):(first + (numel (x) - 1) * (n + 1))) = x;
endfunction
