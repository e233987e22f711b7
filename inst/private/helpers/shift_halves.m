## fftshift or ifftshift: rotate each dimension by half its length, rounded with ROUNDING.

function x = shift_halves (name, rounding, x, varargin)
  if (! is_full_array (x) || nargin > 4
      || (nargin == 4 && ! (is_whole (varargin{1}) && any (varargin{1} == 1:ndims (x)))))
    decline ();
  endif
  steps = rounding (size (x) / 2);
  if (nargin == 4)
    steps .*= gather (varargin{1}) == 1:ndims (x);
  endif
  x = circshift (gpuArray (x), steps);
endfunction
