## The triplets of A(:, CHOSEN), for a sparse gpuArray and a column of valid subscripts.

function [i, j, v] = sparse_columns (a, chosen)
  [starts, i, v] = __cuda__ ("sparse_parts", a);
  stops = starts(chosen + 1);
  ends = cumsum (stops - starts(chosen));
  places = j = zeros (0, 1, "gpuArray");
  if (! isempty (ends) && ends(end) > 0)
    places = gpuArray.colon (1, gather (ends(end)))';
    j = lookup (ends, places - 1) + 1;
    places += (stops - ends)(j);
  endif
  [i, v] = deal (i(places)(:) + 1, v(places)(:));
endfunction
