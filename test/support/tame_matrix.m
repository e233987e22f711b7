## A well-conditioned matrix made from X, to the bit the same on the host and the device.  KIND is
## "square", which needs pivoting; "tall", with two more rows; or "definite".  MODEL sets the size.

function a = tame_matrix (x, kind, model = x)
  n = min (max (rows (model), 1), 40);
  a = whole_matrix (x, [n + 2 * strcmp(kind, "tall"), n]) / 8;
  a += n * full (eye (size (a)));
  if (strcmp (kind, "definite"))
    a += a';
  else
    a = flipud (a);
  endif
endfunction
