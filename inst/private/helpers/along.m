## X (:, ..., SUBSCRIPT, ..., :), with SUBSCRIPT in dimension DIM.

function y = along (x, dim, subscript)
  subscripts(1:max (ndims (x), dim)) = {":"};
  subscripts{dim} = subscript;
  y = x(subscripts{:});
endfunction
