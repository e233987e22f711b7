## The components of the logical gpuArray BW under the neighbourhood MASK, numbered in the order of
## their first elements.  The runs in each column are the nodes of a graph.
##
## With AS_BWLABEL, a matrix with 4 or 8 neighbours gets the order of that function's scan.  There a
## run takes the label of each run that it meets on its left, unless a gap of one pixel parts that
## from the last, and the labels that survive keep their order.

function [labels, count] = label_components (bw, mask, as_bwlabel = false)
  dims = 1:ndims (bw);
  is_scanned = as_bwlabel && ismatrix (bw) && (isequal (mask, true (3)) || isequal (mask, [0, 1, 0; 1, 1, 1; 0, 1, 0]));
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
  edges = zeros (0, 3, "gpuArray");
  for k = find (! is_above)'
    offset = offsets(k, :);
    [here, there] = deal (box_of (max (-offset, 0), size (bw) - abs (offset)), box_of (max (offset, 0), size (bw) - abs (offset)));
    ## Two runs that touch do so where one of them starts.
    touches = false (size (bw), "gpuArray");
    touches(here{:}) = bw(here{:}) & bw(there{:}) & (is_first(here{:}) | is_first(there{:}));
    at = find (touches(:))(:);
    beside = at + offset * cumprod ([1, size(bw)(1:end-1)])';
    pairs = [runs(:)(at), runs(:)(beside)];
    if (is_scanned && offset(1) == 1)
      keeps_own = mod (at - 1, rows (bw)) > 0 & bw(:)(max (beside - 2, 1));
      pairs = choose (keeps_own, pairs(:, [2, 1]), pairs);
    endif
    edges = [edges; pairs, at * rows(offsets) + k];
  endfor
  [roots, survivors] = join_in_order (nodes, edges(:, 1), edges(:, 2), edges(:, 3));
  if (! is_scanned)
    survivors = accumarray (roots, nodes, size (nodes), @min);
  endif
  survivors = survivors(roots);
  labels = reshape ([0; cumsum(survivors == nodes)(survivors)](runs + 1), size (bw));
  count = nnz (survivors == nodes);
endfunction
