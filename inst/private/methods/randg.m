## A shape under 1 is drawn one higher, and scaled down.
function x = randg (varargin)
  [shape, type] = random_parameter (varargin{:});
  dims = size (shape);
  if (isempty (shape))
    x = cast (shape, type);
    return;
  elseif (isscalar (varargin{1}))
    shape = double (gather (varargin{1}));
  endif
  is_valid = shape > 0 & shape < Inf;
  pick = merge (isgpuarray (shape), @choose, @merge);
  shape = pick (is_valid, shape, 1);
  x = __cuda__ ("gamma_variates", shape + (shape < 1) - 1/3, dims);
  uniform = rand (dims, "gpuArray");
  if (isgpuarray (shape) || shape < 1)
    x .*= pick (shape < 1, exp (log (uniform) ./ shape), 1);
  endif
  if (isgpuarray (shape) || ! is_valid)
    x = choose (gpuArray (is_valid), x, NaN);
  endif
  x = cast (x, type);
endfunction
