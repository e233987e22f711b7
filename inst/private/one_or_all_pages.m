## X as it is if it has one page, and else with its pages repeated up to EXTENTS, from page_extents.

function x = one_or_all_pages (x, extents)
  if (! ismatrix (x))
    x = spread_pages (x, extents);
  endif
endfunction
