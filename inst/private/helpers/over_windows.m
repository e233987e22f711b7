## FOLD (W) at each place where the host mask DOMAIN lies wholly inside X.  A column of W holds the
## elements under the mask at one place, and FOLD gives a row.

function y = over_windows (fold, x, domain)
  dims = 1:max (ndims (x), ndims (domain));
  extents = size (x, dims) - size (domain, dims) + 1;
  strides = cumprod ([1, size(x, dims(1:end-1))]);
  [subscripts{dims}] = ind2sub (size (domain, dims), find (domain(:)));
  offsets = ([subscripts{:}] - 1) * strides';
  corners = 1;
  for dim = dims
    corners = corners(:) + strides(dim) * gpuArray.colon (0, extents(dim) - 1);
  endfor
  corners = corners(:)';
  windows = @(places) reshape (x(offsets + corners(places)), numel (offsets), []);
  y = reshape (in_slabs (@(places) fold (windows (places)), prod (extents), numel (offsets)), extents);
endfunction
