function m = median (x, varargin)
  m = __cuda__ ("selected_median", x, varargin{:});
  if (! isempty (m))
    return;
  elseif (! is_full_array (x))
    decline ();
  endif
  x = gpuArray (x);
  dim = line_dimension (x, varargin);
  if (dim == 0 && any (strcmp (underlyingType (x), {"int64", "uint64"})))
    decline ();
  elseif (dim == 0)
    m = gpuArray (builtin ("median", x, __cuda__ ("gather_nested", varargin){:}));
    return;
  endif
  n = size (x, dim);
  sorted = sort (x, dim);
  middle = floor ((n + 1) / 2):ceil ((n + 1) / 2);
  if (islogical (x) && ! isscalar (middle))
    ## Versions of Octave differ on how the two are averaged, and on the class.
    m = builtin ("median", along (sorted, dim, middle), dim);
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
