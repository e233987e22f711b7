## The 3-by-3-by-... mask that the cell of an optional connectivity gives for the image X.

function mask = neighbourhood (x, given)
  counts = [4, 8, 6, 18, 26; 2, 2, 3, 3, 3; 1, 2, 1, 2, 3];     # neighbours, dimensions, greatest distance
  mask = gather ([given, {true(3 * ones (1, ndims (x)))}]{1});
  if (is_whole (mask) && any (mask == counts(1, :)))
    [~, dims, distance] = num2cell (counts(:, mask == counts(1, :))){:};
    mask = [1; 0; 1] + [1, 0, 1] + {0, cat(3, 1, 0, 1)}{dims - 1} <= distance;
  endif
  if (! (numel (given) <= 1 && is_image (x) && is_image (mask) && all (size (mask) == 3) && ndims (mask) <= ndims (x)
         && all (mask(:) == 0 | mask(:) == 1) && mask((end + 1) / 2) && all (mask(:) == mask(end:-1:1)(:))))
    decline ();
  endif
  mask = mask != 0;
endfunction
