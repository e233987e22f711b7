## The components of the logical gpuArray BW under the neighbourhood MASK, numbered in the order of
## their first elements; or with AS_BWLABEL as that function would, where it applies.

function [labels, count] = label_components (bw, mask, as_bwlabel = false)
  if (as_bwlabel && ismatrix (bw) && prod (size (bw) + 2) < intmax ("int32") && (all (mask(:)) || all (mask(:)' == [0, 1, 0, 1, 1, 1, 0, 1, 0])))
    [labels, count] = label_as_scanned (bw, mask);
    return;
  endif
  [roots, ~, is_first] = component_roots (bw, mask);
  numbers = cumsum (is_first);
  labels = bw .* reshape (numbers(max (roots, 1)), size (bw));
  count = numbers(end);
endfunction
