## Octave's own interp2 or interpn, with the arrays on the device.  The axes that it assumes when it
## is given none are made here, since on the host they would draw the points there.

function result = interpolate_on_grid (name, inputs)
  count = find ([cellfun(@ischar, inputs), true], 1) - 1;
  if (count > 2 && ! isvector (inputs{1}) && count == ndims (inputs{1}) + 1)
    grid = arrayfun (@(n) {1:n}, size (inputs{1}));
    inputs = [merge(strcmp (name, "interp2"), fliplr (grid), grid), inputs];
  endif
  is_array = cellfun (@(x) is_full_array (x) && ! isscalar (x), inputs);
  inputs(is_array) = cellfun (@(x) {gpuArray(x)}, inputs(is_array));
  result = builtin (name, inputs{:});
endfunction
