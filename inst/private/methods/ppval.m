function y = ppval (pp, xi)
  if (isstruct (pp) && isscalar (pp) && all (isfield (pp, {"breaks", "coefs"})))
    [pp.breaks, pp.coefs] = deal (gpuArray (pp.breaks), gpuArray (pp.coefs));
  endif
  y = builtin ("ppval", pp, xi);
endfunction
