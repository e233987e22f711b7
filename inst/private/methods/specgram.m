## All the segments at once, where the package's code takes one at a time.

function varargout = specgram (varargin)
  if (nargout == 0)
    builtin ("specgram", varargin{:});
  else
    varargout = unless_users_own ("specgram", @on_device, nargout, varargin);
  endif
endfunction

function [spectra, frequencies, times] = on_device (x, varargin)
  given = [varargin, {min(256, numel (x)), 2}(numel (varargin) + 1:end)];
  [n, rate] = given{1:2};
  window = [given(3:end), {n}]{1};
  if (is_whole (window) && window > 1)
    window = hanning (gather (window));
  endif
  width = numel (window);
  ## As in the package, a window that is given by its length overlaps by 1.
  overlap = [given(4:end), {ceil(merge (nargin > 3, numel (given{min(3, end)}), width) / 2)}]{1};
  is_option = @(value) isa (value, "double") && ! isgpuarray (value) && is_whole (value);
  if (nargin > 5 || ! (is_full_array (x) && isfloat (x) && isvector (x) && is_real_matrix (window) && iscolumn (window)
                       && is_option (n) && is_option (overlap) && isscalar (rate) && isnumeric (rate)
                       && 1 < width && width <= n && width < numel (x) && overlap < width))
    [spectra, frequencies, times] = builtin ("specgram", x, varargin{:});
    return;
  endif
  [hop, kept] = deal (width - overlap, ceil (n / 2));
  places = gpuArray.colon (1, width)' + gpuArray.colon (0, hop, numel (x) - width - 1);
  segments = zeros (n, columns (places), "gpuArray");  # the assignment decides the class
  segments(1:width, :) = reshape (gpuArray (x)(places), size (places)) .* window;
  spectra = fft (segments)(1:kept, :);
  frequencies = (0:kept - 1) * rate / n;
  times = (1:hop:numel (x) - width) / rate;
endfunction
