function m = median (x, varargin)
  if (! is_full_array (x))
    m = __cuda__ ("on_host", "median", x, varargin{:});
    return;
  endif
  x = gpuArray (x);
  dim = line_dimension (x, varargin);
  if (dim == 0 && any (strcmp (underlyingType (x), {"int64", "uint64"})))
    m = __cuda__ ("on_host", "median", x, varargin{:});   # Octave's code would pass them through doubles
    return;
  elseif (dim == 0)
    options = __cuda__ ("gather_nested", varargin);
    m = cast (gpuArray (builtin ("median", x, options{:})), class (median (sample_of (x, [1, 1]), options{:})));
    return;
  endif
  n = size (x, dim);
  if (n >= 8192 && n == numel (x) && isfloat (x) && isreal (x))
    found = __cuda__ ("middle", x);
    m = merge (mod (n, 2) == 1, found(1), halfway (found(1), found(2))) + found(3);
    return;
  endif
  sorted = sort (x, dim);
  middle = floor ((n + 1) / 2):ceil ((n + 1) / 2);
  if (islogical (x) && ! isscalar (middle))
    ## Versions of Octave differ on how the two are averaged, and on the class.
    m = cast (builtin ("median", along (sorted, dim, middle), dim), class (median (sample_of (x, [1, 1]))));
    return;
  endif
  m = along (sorted, dim, middle(1));
  if (! isscalar (middle))
    m = halfway (m, along (sorted, dim, middle(2)));
  endif
  if (isfloat (x))
    m = choose (isnan (along (sorted, dim, n)), NaN, m);
  endif
  ## While it is pending, it keeps the whole sorted array alive.
  __cuda__ ("compute", m);
endfunction

function m = halfway (a, b)
  persistent avoids_overflow = isfinite (median ([realmax, realmax]));
  m = (a + b) / 2;
  if (avoids_overflow && isinteger (a))
    m = merge (sign (a) == sign (b), a + (b - a) / 2, m);
  elseif (avoids_overflow && isscalar (a))
    m = merge (isinf (a) | isinf (b), a + b, a + (b - a) / 2);
  endif
endfunction
