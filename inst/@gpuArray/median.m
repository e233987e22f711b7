function m = median (x, varargin)
  m = __cuda__ ("selected_median", x, varargin{:});
  if (! isempty (m))
    return;
  elseif (! is_full_array (x))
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
  sorted = sort (x, dim);
  middle = floor ((n + 1) / 2):ceil ((n + 1) / 2);
  if (islogical (x) && ! isscalar (middle))
    ## Versions of Octave differ on how the two are averaged, and on the class.
    m = cast (builtin ("median", along (sorted, dim, middle), dim), class (median (sample_of (x, [1, 1]))));
    return;
  endif
  m = along (sorted, dim, middle(1));
  if (! isscalar (middle))
    m = __cuda__ ("halfway", m, along (sorted, dim, middle(2)));
  endif
  if (isfloat (x))
    m = choose (isnan (along (sorted, dim, n)), NaN, m);
  endif
  ## While it is pending, it keeps the whole sorted array alive.
  __cuda__ ("compute", m);
endfunction
