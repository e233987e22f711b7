## NAME (x, y, [xi]) for spline and pchip.  FIT (x, y) gives the pieces for a table on the device,
## or [] to leave them to the host.

function result = fit_pieces (name, fit, varargin)
  if (! any (numel (varargin) == [2, 3]))
    decline ();
  endif
  [x, y] = varargin{1:2};
  result = [];
  if (! isgpuarray (x) && ! isgpuarray (y))
    result = builtin (name, x, y);
  elseif (is_float_matrix (x) && isreal (x) && numel (x) > 1 && is_full_array (y) && isfloat (y))
    result = fit (gpuArray (x), gpuArray (y));
  endif
  if (isempty (result))
    decline ();
  endif
  if (numel (varargin) == 3)
    result = ppval (result, gpuArray (varargin{3}));
  endif
endfunction
