## The median of each column of X, without its NaNs.

function y = median_of_numbers (x)
  middle = (max (sum (! isnan (x), 1), 1) + 1) / 2;
  x = sort (x, 1);
  starts = rows (x) * gpuArray.colon (0, columns (x) - 1);
  y = x(starts + floor (middle)) / 2 + x(starts + ceil (middle)) / 2;
endfunction
