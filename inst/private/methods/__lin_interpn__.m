## The linear method of interpn: (x1, ..., xn, v, y1, ..., yn).

function vi = __lin_interpn__ (varargin)
  n = floor (nargin / 2);
  [axes, v, points] = deal (varargin(1:n), varargin{n+1}, varargin(n+2:end));
  if (iscomplex (v))
    ## Older versions of Octave drop the imaginary part.
    sample = builtin ("__lin_interpn__", [0, 1], [0, 1], sample_of (v, [1i, 0; 0, 0]), 0, 0);
    vi = __lin_interpn__ (axes{:}, real (v), points{:});
    if (iscomplex (sample))
      vi = complex (vi, __lin_interpn__ (axes{:}, imag (v), points{:}));
    endif
    return;
  elseif (nargin != 2 * ndims (v) + 1 || ! size_equal (points{:})
      || ! all (cellfun (@(x) is_full_array (x) && isfloat (x) && isreal (x), varargin))
      || ! isequal (cellfun (@numel, axes), size (v)) || any (size (v) < 2)
      || ! all (cellfun (@(x) isvector (x) && issorted (x), axes)))
    decline ();
  endif
  strides = cumprod ([1, size(v)(1:end-1)]);
  [first, is_inside, shares] = deal (1, true, cell (2, n));
  for k = 1:n
    [x, y] = deal (gpuArray (axes{k})(:), gpuArray (points{k})(:));
    below = lookup (x, y, "lr");
    shares{2, k} = (y - x(below)) ./ diff (x)(below);
    shares{1, k} = 1 - shares{2, k};
    first += strides(k) * (below - 1);
    is_inside &= y >= x(1) & y <= x(end);
  endfor
  v = gpuArray (v)(:);
  vi = 0;
  for corner = 0:2^n-1
    is_above = bitget (corner, 1:n);
    weight = 1;
    for k = 1:n
      weight .*= shares{1 + is_above(k), k};
    endfor
    vi += choose (weight == 0, 0, weight .* v(first + strides * is_above'));
  endfor
  vi = reshape (choose (is_inside, vi, NA (underlyingType (vi))), size (points{1}));
endfunction
