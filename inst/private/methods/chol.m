function varargout = chol (a, varargin)
  if (! is_float_matrix (a) || ! issquare (a) || nargout > 2
      || ! (iscellstr (varargin) && are_options (lower (varargin), "lower", "upper")))
    decline ();
  endif
  is_upper = nargin == 1 || strcmpi (varargin{end}, "upper");
  if (is_upper)
    a = a';
  endif
  [l, failure] = __cuda__ ("lower_cholesky", a);
  if (failure && nargout < 2)
    error ("chol: input matrix must be positive definite");
  elseif (failure == 1)
    l = zeros (0, 0, "like", a);
  elseif (failure)
    l = __cuda__ ("lower_cholesky", a(1:failure - 1, 1:failure - 1));
  endif
  if (is_upper)
    l = l';
  endif
  varargout = {l, failure};
endfunction
