## All segments are transformed at once.  Plots, confidence intervals, centred spectra, linear trends
## and MATLAB's conventions run the package's own code, a segment at a time.

function varargout = pwelch (varargin)
  if (nargout == 0)
    builtin ("pwelch", varargin{:});
  else
    varargout = unless_users_own ("pwelch", @on_device, nargout, varargin);
  endif
endfunction

function varargout = on_device (x, varargin)
  convention = builtin ("pwelch", "");      # asking also resets it
  builtin ("pwelch", convention);
  how = read_arguments (x, varargin);
  if (nargout > 2 || isempty (how) || ! isempty (convention))
    [varargout{1:nargout}] = builtin ("pwelch", x, varargin{:});
    return;
  endif
  total = @(terms) sum (terms, 2);
  u = segment_spectra (x, how);
  parts.power = total (real (u) .^ 2 + imag (u) .^ 2);
  if (! isempty (how.other))
    v = segment_spectra (how.other, how);
    [parts.cross, parts.ypower] = deal (total (v .* conj (u)), total (real (v) .^ 2 + imag (v) .^ 2));
  endif
  n = how.points;
  k = (0:merge (how.is_half, floor (n / 2), n - 1))';
  for [p, name] = parts
    if (how.is_half)
      p = p(k + 1) + (k > 0 & 2 * k < n) .* conj (p(mod (-k, n) + 1));
    endif
    parts.(name) = p / (columns (u) * how.rate * sumsq (how.window));
  endfor
  if (! isempty (how.other))
    parts.trans = parts.cross ./ parts.power;
    parts.coher = abs (parts.cross) .^ 2 ./ parts.power ./ parts.ypower;
  endif
  spectra = cellfun (@(name) {parts.(name)}, how.results);
  varargout = {[spectra{:}], k * (how.rate / n)};
endfunction

function spectra = segment_spectra (x, how)
  x = double (gpuArray (x(:)));
  width = rows (how.window);
  starts = gpuArray.colon (0, how.hop, rows (x) - width);
  segments = x(gpuArray.colon (1, width)' + starts);
  if (strcmp (how.trend, "long-mean"))
    segments -= mean (x(1:(numel (starts) - 1) * how.hop + width));
  elseif (any (strcmp (how.trend, {"short", "mean"})))
    segments -= mean (segments, 1);
  endif
  spectra = fft (segments .* how.window, how.points, 1);
endfunction

## [] for a form that the package's own code takes.
function how = read_arguments (x, given)
  how = [];
  is_word = cellfun ("ischar", given);
  [words, numbers] = deal (given(is_word), given(! is_word));
  kinds = {"power", "cross", "trans", "coher", "ypower"};
  [trends, ranges] = deal ({"long-mean", "short", "mean", "no-strip", "none"}, {"half", "onesided", "whole", "twosided"});
  among = @(list) words(lookup (sort (list), words, "b"));
  has_other = ! isempty (among (kinds(2:end)));
  [other, window, overlap, points, rate] = [cell(1, ! has_other), numbers, cell(1, 5)]{1:5};
  [window, overlap, points, rate] = __cuda__ ("gather_nested", {window, overlap, points, rate}){:};
  is_signal = @(s) is_full_array (s) && isfloat (s) && isvector (s) && numel (s) == numel (x);
  is_number = @(value) isempty (value) || (isa (value, "double") && isreal (value) && isscalar (value) && value >= 0);
  if (! (is_signal (x) && (! has_other || is_signal (other)) && issorted (is_word) && numel (numbers) <= 4 + has_other
         && are_options (words, kinds{:}, trends{:}, ranges{:}) && all (cellfun (is_number, {overlap, points, rate}))
         && ! any (overlap(:) > 0.95) && all (points(:) == fix (points(:))) && (isempty (window) || is_real_matrix (window))))
    return;
  endif
  overlap = [overlap(:); 0.5](1);
  if (isempty (window))
    window = 2 ^ ceil (log2 (sqrt (numel (x) / (1 - overlap))) * (1 - 1e-11));
  endif
  if (is_whole (window) && window > 3 && window <= numel (x))
    window = hamming (window);
  endif
  if (isvector (window) && ! isscalar (window) && numel (window) <= numel (x) && all (window >= 0))
    results = among (kinds);
    if (numel (results) > 1)
      results = results(sort (nthargout (2, @unique, results, "first")));
    endif
    range = [{ranges{1 + 2 * ! (isreal (x) && isreal (other))}}, among(ranges)]{end};
    how = struct ("other", other, "window", window(:), "hop", numel (window) - fix (numel (window) * overlap),
                  "points", max ([points(:); numel(window)]), "rate", [rate(:); 1](1), "trend", [trends(1), among(trends)]{end},
                  "is_half", any (strcmp (range, ranges(1:2))), "results", {merge(isempty (results), kinds(1), results)});
  endif
endfunction
