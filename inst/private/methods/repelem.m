function y = repelem (x, varargin)
  is_counts = @(r) isnumeric (r) && isreal (r) && isvector (r) && all (r >= 0 & r == fix (r) & r < Inf);
  counts = varargin;
  if (nargin == 2 && isvector (x))
    counts = merge (rows (x) == 1, {1, counts{1}}, {counts{1}, 1});
  endif
  lengths = cellfun (@numel, counts);
  if (! is_full_array (x) || numel (counts) < 2 || ! all (cellfun (@(r) gather (is_counts (r)), counts))
      || any (lengths != 1 & lengths != size (x, 1:numel (counts))))
    decline ();
  endif
  indices = repmat ({":"}, 1, ndims (x));
  for dim = 1:numel (counts)
    indices{dim} = repeated (gpuArray (double (counts{dim}(:))) + zeros (size (x, dim), 1, "gpuArray"));
  endfor
  y = gpuArray (x)(indices{:});
  if (nargin == 3)
    y = y(:, :, :);             # as Octave does
  endif
endfunction

## Each index K, COUNTS(K) times over.
function indices = repeated (counts)
  ends = cumsum (counts);
  used = find (counts);
  indices = zeros (gather (ends(end)), 1, "gpuArray");
  indices(ends(used) - counts(used) + 1) = used;
  indices = cummax (indices);
endfunction
