## Each page of D as a column of its diagonal if FORM is "vector", and else as a diagonal matrix of
## size DIMS.  IS_VECTOR says which it is now.

function d = diagonal_form (d, is_vector, form, dims)
  pages = size (d)(3:end);
  if (! is_vector && strcmp (form, "vector"))
    k = min (rows (d), columns (d));
    d = reshape (reshape (d, [], prod (pages))(1 + (0:k-1) * (rows (d) + 1), :), [k, 1, pages]);
  elseif (is_vector && strcmp (form, "matrix"))
    d = resize (d, [dims(1), 1, pages]) .* ((1:dims(1))' == 1:dims(2));
  endif
endfunction
