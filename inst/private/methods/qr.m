function varargout = qr (a, varargin)
  is_option = cellfun (@(x) ischar (x) || (isscalar (x) && ! isgpuarray (x) && x == 0), varargin);
  has_b = nargin > 1 && ! is_option(1);
  if (! is_float_matrix (a) || nargout > 3 || ! all (is_option(1 + has_b:end))
      || (has_b && (nargout != 2 || ! is_float_matrix (varargin{1}))))
    decline ();
  endif
  ## Versions of Octave differ in their options and forms, so a sample shows what these mean.
  [sample{1:max (nargout, 1)}] = qr (cast ([1, 2; 3, 4; 5, 7], underlyingType (a)),
                                     varargin{is_option});
  a = gpuArray (a);
  k = min (size (a));
  r_rows = merge (rows (sample{min (2, end)}) == 2, k, rows (a));
  if (nargout <= 1)
    [packed, tau] = __cuda__ ("householder", a);
    r = triu (packed);
    if (sample{1}(2, 1) != 0)
      r(:, 1:k) += tril (packed(:, 1:k), -1) .* tau;
    endif
    varargout = {r(1:r_rows, :)};
    return;
  elseif (nargout == 3)
    order = pivot_columns (a);
    a = a(:, order);
    if (! isvector (sample{3}))
      order = order_matrix (order)';
    endif
    varargout{3} = cast (order, class (sample{3}));
  endif
  [packed, ~, q] = __cuda__ ("householder", a, r_rows);
  if (has_b)
    q = q' * varargin{1};
  endif
  varargout(1:2) = {q, triu(packed(1:r_rows, :))};
endfunction
