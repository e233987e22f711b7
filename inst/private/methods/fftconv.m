function c = fftconv (varargin)
  [x, y] = [varargin, {[]}]{1:2};
  if (nargin > 3 || ! all (cellfun (@(v) is_full_array (v) && isfloat (v) && isvector (v), {x, y}))
      || (nargin == 3 && ! isscalar (varargin{3})))
    decline ();
  elseif (isscalar (x) || isscalar (y))
    c = gpuArray (x) .* y;
  else
    count = numel (x) + numel (y) - 1;
    n = 2 ^ nextpow2 (count);
    c = ifft (fft (gpuArray (x)(:), n) .* fft (gpuArray (y)(:), n))(1:count);
    if (isreal (x) && isreal (y))
      c = real (c);
    endif
    if (isrow (y))
      c = c.';
    endif
  endif
endfunction
