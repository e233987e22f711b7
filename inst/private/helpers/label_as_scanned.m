## bwlabel's numbers for the components of the logical matrix BW, under MASK of 4 or 8 neighbours.
## In that function's scan, a run in a column takes the label of each run that it meets on its left,
## unless a gap of one pixel parts that from the last, and the labels that survive keep their order.
## Only the second and later of those meetings depend on their order.

function [labels, count] = label_as_scanned (bw, mask)
  [height, width] = size (bw);
  is_set = resize (bw, height + 1, width)(:);
  bounds = int32 (find (is_set != [false; is_set(1:end-1)]) - 1);
  if (isempty (bounds))
    [labels, count] = deal (zeros (height, width, "gpuArray"), gpuArray (0));
    return;
  endif
  [trees, joins, components] = __cuda__ ("link_runs", bounds, height, mask(1));
  runs = numel (trees);
  nodes = gpuArray.colon (1, runs)';
  ## Clamped subscripts need no wait to be checked.
  survivors = min (max (double (trees) + 1, 1), runs);
  below = find (joins);
  if (! isempty (below))
    upper_wins = joins(below) == 2;
    losers = trees(max (below - ! upper_wins, 1));
    winners = trees(max (below - upper_wins, 1));
    [components, order] = sort (components(below));
    most_in_turn = 2 ^ 12;
    if (any (components(1:end - most_in_turn) == components(most_in_turn + 1:end)))
      [roots, names] = join_in_order (nodes, double (losers) + 1, double (winners) + 1, below);
      survivors = names(roots(survivors));
    else
      names = __cuda__ ("surviving_names", components, losers(order), winners(order), runs);
      survivors = min (max (double (names(survivors)) + 1, 1), runs);
    endif
  endif
  numbers = cumsum (survivors == nodes);
  labels = __cuda__ ("paint_runs", bounds, height, width, numbers(survivors));
  count = numbers(end);
endfunction
