## toeplitz or hankel.

function y = from_edges (name, c, varargin)
  is_toeplitz = strcmp (name, "toeplitz");
  if (nargin > 3 || ! all (cellfun (@(x) is_full_array (x) && isvector (x), [{c}, varargin]))
      || (nargin == 3 && varargin{1}(1) != c(merge (is_toeplitz, 1, numel (c)))))
    decline ();
  endif
  c = gpuArray (c)(:);
  if (nargin == 3)
    r = varargin{1}(:);
  elseif (is_toeplitz)
    r = c;
    if (iscomplex (c))
      c(2:end) = conj (c(2:end));
    endif
  else
    r = zeros (size (c));
  endif
  [i, j] = deal (gpuArray.colon (1, numel (c))', gpuArray.colon (0, numel (r) - 1));
  if (is_toeplitz)
    y = [r(end:-1:2)(:); c](i + (numel (r) - 1 - j));
  else
    y = [c; r(2:end)(:)](i + j);
  endif
  y = reshape (y, numel (c), numel (r));
endfunction
