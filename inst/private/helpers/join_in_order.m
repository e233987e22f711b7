## The components of a graph on NODES, the column 1:N.  ROOTS(i) stands for the component of node i.
## SURVIVORS(root) is the node whose name it would bear if the edges were taken one by one, at their
## distinct positive TIMES, and the set of each of LOSERS took the name of the set of its WINNERS.
##
## These are Borůvka's rounds.  A set is alone until its first edge, so it can be joined along that
## edge at once; if it wins there, it leaves the joined set a renaming that is due at that time.

function [roots, survivors] = join_in_order (nodes, losers, winners, times)
  roots = owners = names = nodes;
  dues = zeros (size (nodes), "gpuArray");
  while (! isempty (times))
    first = accumarray ([losers; winners], [times; times], size (nodes), @min, Inf);
    is_past = dues < first(owners);
    survivors = latest_names (size (nodes), owners, dues .* is_past, names .* is_past);
    [loses, wins] = deal (first(losers) == times, first(winners) == times);
    parents = [nodes; 0];       # the last element takes the edges that are nobody's first
    parents(choose (loses, losers, choose (wins, winners, rows (parents)))) = choose (loses, winners, losers);
    parents = parents(1:end-1, 1);
    do
      above = parents(parents);
      parents = above(above);
    until (all (parents == above))
    renamings = [owners, dues, names](! is_past | isinf (first(owners)), :);
    renamings = [renamings; [winners, times, survivors(winners)](wins, :)];
    [owners, dues, names, roots] = deal (parents(renamings(:, 1)), renamings(:, 2), renamings(:, 3), parents(roots));
    [losers, winners] = deal (parents(losers), parents(winners));
    edges = [losers, winners, times](losers != winners, :);
    [losers, winners, times] = deal (edges(:, 1), edges(:, 2), edges(:, 3));
  endwhile
  survivors = latest_names (size (nodes), owners, dues, names);
endfunction

function result = latest_names (dims, owners, dues, names)
  latest = accumarray (owners, dues, dims, @max);
  result = accumarray (owners, names .* (dues == latest(owners)), dims, @max);
endfunction
