function gray = rgb2gray (rgb)
  if (! is_full_array (rgb) || ! isreal (rgb) || ndims (rgb) != 3 || size (rgb, 3) != 3
      || ! any (strcmp (underlyingType (rgb), {"double", "single", "uint8", "uint16"})))
    decline ();
  endif
  weights = rgb2gray (reshape (eye (3), 3, 1, 3));
  levels = rgb;
  if (isinteger (rgb))
    levels = double (rgb);
  endif
  gray = cast (weights(1) * levels(:, :, 1) + weights(2) * levels(:, :, 2) + weights(3) * levels(:, :, 3),
               underlyingType (rgb));
endfunction
