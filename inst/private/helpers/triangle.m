## tril or triu: zero the elements whose column less row is OUTSIDE of K.

function x = triangle (name, outside, varargin)
  is_packed = strcmp (varargin{end}, "pack");
  [x, k] = [varargin(1:end - is_packed), {0}]{1:2};
  if (nargin > 4 + is_packed || ! is_full_array (x) || ! ismatrix (x) || ! is_whole (k))
    decline ();
  endif
  x = gpuArray (x);
  is_outside = outside (gpuArray.colon (1, columns (x)) - gpuArray.colon (1, rows (x))', k);
  if (is_packed)
    x = x(! is_outside)(:);
  else
    x(is_outside) = false;
  endif
endfunction
