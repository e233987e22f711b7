function q = quantile (x, varargin)
  if (! is_full_array (x))
    decline ();
  endif
  q = builtin ("quantile", gpuArray (x), __cuda__ ("gather_nested", varargin){:});
endfunction
