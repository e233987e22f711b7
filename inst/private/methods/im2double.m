function y = im2double (x, varargin)
  type = underlyingType (x);
  if (nargin > 1 || ! is_full_array (x) || ! any (strcmp (type, image_classes ())))
    decline ();
  elseif (isinteger (x))
    [low, high] = deal (double (intmin (type)), double (intmax (type)));
    y = (double (x) - low) / (high - low);
  else
    y = double (x);
  endif
endfunction

function names = image_classes ()
  names = {"double", "single", "logical", "uint8", "uint16", "int16"};
endfunction
