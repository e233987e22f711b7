function [m, f, c] = mode (x, varargin)
  if (nargout <= 2)
    [m, f] = __cuda__ ("counted_mode", x, varargin{:});
    if (! isempty (m))
      return;
    endif
  endif
  dim = line_dimension (x, varargin);
  if (! is_full_array (x) || dim == 0 || (nargout > 2 && size (x, dim) == 1))
    decline ();
  elseif (size (x, dim) == 1)
    [m, f] = deal (gpuArray (x), ones (size (x), "gpuArray"));
    return;
  endif
  dims = size (x);
  sorted = sort (gpuArray (x), dim);
  places = reshape (gpuArray.colon (1, dims(dim)), [ones(1, dim - 1), dims(dim), 1]);
  ## As in Octave, the difference decides, so that no two infinite values are the same.
  is_first = cat (dim, true (size (along (sorted, dim, 1)), "gpuArray"), diff (sorted, 1, dim) != 0);
  run_lengths = places + 1 - cummax (places .* is_first, dim);
  [f, last] = max (run_lengths, [], dim);
  [offsets, stride] = line_offsets (dims, dim);
  m = reshape (sorted(offsets + stride * (last - f + 1)), size (f));
  if (nargout > 2)
    is_mode = run_lengths == f;
    by_lines = @(y) permute (y, [dim, setdiff(1:numel (dims), dim)])(:);
    modes = by_lines (sorted)(by_lines (is_mode));
    counts = gather (sum (is_mode, dim));
    c = arrayfun (@(stop, n) {modes(stop - n + 1:stop)}, reshape (cumsum (counts(:)), size (f)), counts);
  endif
endfunction
