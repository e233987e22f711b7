function varargout = lu (a, varargin)
  if (! is_float_matrix (a) || nargin > 2 || nargout > 3 || ! are_options (varargin, "vector"))
    decline ();
  endif
  [packed, order] = __cuda__ ("lu_factors", a);
  if (nargout <= 1)
    varargout = {packed};
    return;
  endif
  k = min (size (a));
  l = tril (packed(:, 1:k));
  l(1:rows (a) + 1:rows (a) * (k - 1) + k) = 1;
  if (nargout == 2)
    l(order, :) = l;
  elseif (nargin == 1)
    order = order_matrix (order);
  else
    order = order(:);
  endif
  varargout = {l, triu(packed(1:k, :)), order};
endfunction
