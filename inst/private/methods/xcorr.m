## Real vectors, with no variable that holds a spectrum, so that only half of each is computed.

function varargout = xcorr (varargin)
  varargout = unless_users_own ("xcorr", @on_device, nargout, varargin);
endfunction

function [r, lags] = on_device (x, varargin)
  is_signal = @(v) is_full_array (v) && isfloat (v) && isreal (v) && isvector (v) && ! isscalar (v);
  [y, scale, rest] = deal ([], "none", varargin);
  if (! isempty (rest) && is_signal (rest{1}))
    [y, rest] = deal (rest{1}, rest(2:end));
  endif
  if (! isempty (rest) && ischar (rest{end}))
    [scale, rest] = deal (rest{end}, rest(1:end-1));
  endif
  n = max (numel (x), numel (y));
  reach = [rest, {n - 1}]{1};
  scales = merge (isempty (y) || numel (x) == numel (y), {"none", "biased", "unbiased", "coeff"}, {"none"});
  if (! (is_signal (x) && numel (rest) <= 1 && any (strcmp (scale, scales)) && isa (reach, "double")
         && ! isgpuarray (reach) && is_whole (reach) && 0 <= reach && reach < n))
    [r, lags] = builtin ("xcorr", x, varargin{:});
    return;
  endif
  m = 2 ^ nextpow2 (n + reach);
  if (isempty (y))
    r = real (ifft (abs (fft (x(:), m)) .^ 2));
    r = [r(reach+1:-1:2); r(1:reach+1)];
  else
    r = real (ifft (fft (gpuArray (x)(:), m) .* conj (fft (gpuArray (y)(:), m))));
    r = [r(m-reach+1:m); r(1:reach+1)];
  endif
  switch (scale)
    case "biased"
      r /= n;
    case "unbiased"
      r ./= n - abs (gpuArray.colon (-reach, reach)');
    case "coeff"
      if (isempty (y))
        r /= r(reach+1);
      else
        r /= sqrt (sumsq (x) * sumsq (y));
      endif
  endswitch
  r = vec (r, 1 + isrow (x));
  lags = -reach:reach;
endfunction
