## Octave's own code divides by a diagonal matrix, which on the device would be full.

function result = pchip (varargin)
  result = fit_pieces ("pchip", @fit, varargin{:});
endfunction

function pp = fit (x, y)
  pp = [];
  if (isvector (y))
    y = y(:).';
  endif
  dims = size (y);
  if (dims(end) != numel (x))
    return;
  endif
  [x, y] = deal (x(:).', reshape (y, [], numel (x)));
  if (x(1) > x(end))
    [x, y] = deal (fliplr (x), fliplr (y));
  endif
  h = diff (x);
  if (all (h > 0))
    d = __pchip_deriv__ (x, real (y), 2);
    if (iscomplex (y))
      d = complex (d, __pchip_deriv__ (x, imag (y), 2));
    endif
    slope = diff (y, 1, 2) ./ h;
    [first, second] = deal ((d(:, 1:end-1) - slope) ./ h, (d(:, 2:end) - slope) ./ h);
    pp = mkpp (x, cat (3, (first + second) ./ h, -2 * first - second, d(:, 1:end-1), y(:, 1:end-1)),
               dims(1:end-1));
  endif
endfunction
