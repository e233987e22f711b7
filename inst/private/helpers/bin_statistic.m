## The function NAME of the VALUES in each of COUNT bins, as accumarray gives it.
function totals = bin_statistic (name, cells, count, values, fill)
  values = values(:);
  if (isscalar (values))
    values = repmat (values, size (cells));
  endif
  total = @(x) accumarray (cells, x, [count, 1]);
  members = total (1);
  switch (name)
    case {"numel", "length"}
      y = members;
    case "nnz"
      y = total (values != 0);
    case "any"
      y = total (values) > 0;
    case "all"
      y = total (values) == members;
    case "mean"
      y = total (values) ./ members;
    case "sumsq"
      y = total (abs (values) .^ 2);
    case {"var", "std"}
      deviations = values - (total (values) ./ members)(cells);
      y = total (abs (deviations) .^ 2) ./ max (members - 1, 1);
      y = merge (name(1) == "s", @sqrt, @uplus) (y);
    case "median"
      [values, order] = sort (values);
      [~, order] = sort (cells(order));
      last = cumsum (members);
      at = @(places) values(order(max (places, 1)));
      [low, high] = deal (at (last - floor (members / 2)), at (last - floor (max (members - 1, 0) / 2)));
      y = merge (low == high, low, (low + high) / 2);
      y(isnan (at (last))) = NaN;
  endswitch
  totals = repmat (gpuArray (merge (fill == 0, cast (0, underlyingType (y)), fill)), count, 1);
  totals(members > 0) = y(members > 0);
endfunction
