## The components of the logical gpuArray BW under the neighbourhood MASK, numbered in the order of
## their first elements.  The runs in each column are the nodes of a union-find forest.

function [labels, count] = label_components (bw, mask)
  dims = 1:ndims (bw);
  [offsets{dims}] = ind2sub (size (mask, dims), find (mask(1:(end - 1) / 2))');
  offsets = [offsets{:}] - (size (mask, dims) + 1) / 2;
  is_above = ! any (offsets(:, 2:end), 2);
  is_first = bw;
  if (any (is_above))
    is_first &= ! along (bordered (bw, 1, 0, false), 1, 1:rows (bw));
  endif
  runs = reshape (cumsum (is_first(:)), size (bw));
  nodes = gpuArray.colon (1, gather (runs(end)))';
  runs .*= bw;
  from = to = zeros (0, 1, "gpuArray");
  for offset = offsets(! is_above, :)'
    [here, there] = deal (box_of (max (-offset, 0), size (bw) - abs (offset')), box_of (max (offset, 0), size (bw) - abs (offset')));
    ## Two runs that touch do so where one of them starts.
    touches = (bw(here{:}) & bw(there{:}) & (is_first(here{:}) | is_first(there{:})))(:);
    from = [from; runs(here{:})(:)(touches)];
    to = [to; runs(there{:})(:)(touches)];
  endfor
  roots = join_trees (nodes, from, to);
  is_root = roots == nodes;
  labels = reshape ([0; cumsum(is_root)(roots)](runs + 1), size (bw));
  count = nnz (is_root);
endfunction

## Each round hangs every root under the least root that it touches, and flattens the trees.
function parents = join_trees (parents, from, to)
  while (! isempty (from))
    least = accumarray (max (from, to), min (from, to), size (parents), @min, Inf);
    parents = min (parents, least);
    do
      above = parents(parents);
      parents = above(above);
    until (all (parents == above))
    [from, to] = deal (parents(from), parents(to));
    is_open = from != to;
    [from, to] = deal (from(is_open), to(is_open));
  endwhile
endfunction
