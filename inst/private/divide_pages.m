## pagemldivide or pagemrdivide.  OPERANDS are DIVIDE's, of which number K is the matrix A.

function [x, condition] = divide_pages (caller, divide, operands, k, options)
  page_options (caller, operands{3 - k}, {}, {});
  page_options (caller, operands{k}, options, {"none", "transpose", "ctranspose"});
  if (! isempty (options) && ! strcmp (options{1}, "none"))
    operands{k} = permute (operands{k}, [2, 1, 3:ndims(operands{k})]);
    if (strcmp (options{1}, "ctranspose"))
      operands{k} = conj (operands{k});
    endif
  endif
  if (nargout > 1)
    warning ("off", "Octave:singular-matrix", "local");
    warning ("off", "Octave:nearly-singular-matrix", "local");
    if (rows (operands{k}) == columns (operands{k}))
      [~, condition] = pageinv (operands{k});
    else
      s = pagesvd (operands{k});
      condition = min (s, [], 1) ./ max (s, [], 1);
    endif
  endif
  x = pagefun (divide, operands{:});
endfunction
