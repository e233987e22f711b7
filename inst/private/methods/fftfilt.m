function y = fftfilt (b, x, varargin)
  if (nargin != 2 || ! is_float_matrix (b) || ! isvector (b) || ! is_float_matrix (x))
    decline ();
  endif
  dim = 1 + isrow (x);
  n = 2 ^ nextpow2 (size (x, dim) + numel (b) - 1);
  b = reshape (gpuArray (b), merge (isrow (x), [1, numel(b)], [numel(b), 1]));
  y = along (ifft (fft (gpuArray (x), n, dim) .* fft (b, n, dim), n, dim), dim, 1:size (x, dim));
  if (isreal (b) && isreal (x))
    y = real (y);
  endif
  y = choose (all (b == fix (b)) & all (x == fix (x), dim), round (y), y);
endfunction
