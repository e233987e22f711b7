## imerode, or imdilate if DILATES, with a flat structuring element.

function y = morphology (dilates, x, element = [], shape = "same", varargin)
  if (isa (element, "strel") && isflat (element))
    element = getnhood (element);
  endif
  if (nargin > 4 || ! is_image (x) || ! is_image (element) || ! any (strcmp (shape, {"same", "full", "valid"})))
    decline ();
  endif
  element = gather (element);
  dims = 1:max (ndims (x), ndims (element));
  reach = size (element, dims) - 1;
  if (! any (element(:)) || any (element(:) != 0 & element(:) != 1) || (shape(1) == "v" && any (reach >= size (x, dims))))
    decline ();
  endif
  x = gpuArray (x);
  neutral = merge (islogical (x), ! dilates, merge (dilates, -Inf, Inf));
  if (isfloat (x))
    x = choose (isnan (x), neutral, x);
  endif
  before = floor (reach / 2);
  if (dilates)
    element(:) = element(end:-1:1);
    before = reach - before;
  endif
  times = struct ("valid", 0, "same", 1, "full", 2).(shape);
  operation = {@min, @max; @and, @or}{1 + islogical(x), 1 + dilates};
  y = fold_under (operation, bordered (x, times * before, times * (reach - before), neutral), element != 0, dims);
endfunction

## A box is folded along each dimension in turn, and any other mask by its columns' runs.
function y = fold_under (operation, x, mask, dims)
  y = x;
  if (all (mask(:)))
    for dim = find (size (mask) > 1)
      y = running_fold (operation, y, size (mask, dim), dim);
    endfor
    return;
  endif
  extents = size (x, dims) - size (mask, dims) + 1;
  steps = diff ([false(1, columns (mask(:, :))); mask(:, :); false(1, columns (mask(:, :)))]);
  [first, column] = find (steps > 0);
  lengths = find (steps < 0) - find (steps > 0);
  [corners{dims}] = ind2sub (size (mask, dims), first + rows (mask) * (column - 1));
  corners = [corners{:}] - 1;
  y = {};
  for n = unique (lengths)'
    runs = running_fold (operation, x, n, 1);
    for corner = corners(lengths == n, :)'
      y{end+1} = runs(box_of (corner, extents){:});
      y = {operation(y{1}, y{end})};
    endfor
  endfor
  y = y{1};
endfunction
