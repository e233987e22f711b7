function varargout = upfirdn (varargin)
  varargout = unless_users_own ("upfirdn", @on_device, nargout, varargin);
endfunction

## Each result takes only the taps that meet a sample, so the stuffed zeros are never made.
function y = on_device (x = [], h = [], up = [], down = [], varargin)
  if (nargin > 4 || ! (is_real_matrix (x) && is_real_matrix (h) && isvector (h) && is_whole (up) && up >= 1
                       && is_whole (down) && down >= 1))
    decline ();
  endif
  [up, down, is_row] = deal (double (gather (up)), double (gather (down)), isrow (x) && ! isscalar (x));
  x = double (gpuArray (merge (is_row, x(:), x)));
  h = double (gpuArray (h(:)));
  results = @(m) polyphase (x, h, up, down * gpuArray.colon (m(1) - 1, m(end) - 1));
  count = ceil (((rows (x) - 1) * up + numel (h)) / down);
  y = reshape (in_slabs (results, count, ceil (numel (h) / up) * columns (x)), count, []);
  if (is_row)
    y = y.';
  endif
endfunction

## TIMES count from 0 at the higher rate.  Columns of X become pages.
function y = polyphase (x, h, up, times)
  back = gpuArray.colon (0, ceil (numel (h) / up) - 1)';
  taps = mod (times, up) + up * back + 1;
  samples = floor (times / up) - back + 1;
  is_met = taps <= numel (h) & samples >= 1 & samples <= rows (x);
  weights = reshape (h(min (taps, numel (h))), size (taps));
  values = reshape (x(min (max (samples, 1), rows (x)), :), [size(taps), columns(x)]);
  y = sum (choose (is_met, weights .* values, 0), 1);
endfunction
