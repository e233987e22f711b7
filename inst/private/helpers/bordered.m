## X with BEFORE(d) and AFTER(d) elements of VALUE on the two sides of each dimension d.

function y = bordered (x, before, after, value)
  y = x;
  if (any (before) || any (after))
    dims = size (x, 1:max (ndims (x), numel (before)));
    [before(end+1:numel (dims)), after(end+1:numel (dims))] = deal (0);
    y = repmat (gpuArray (sample_of (x, value)), dims + before + after);
    y(box_of (before, dims){:}) = x;
  endif
endfunction
