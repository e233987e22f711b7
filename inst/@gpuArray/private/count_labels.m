## If X is a long vector of small positive whole numbers, how often each of 1, 2, ... occurs, which
## is quicker to find than X is to sort.  Otherwise [].

function counts = count_labels (x)
  counts = [];
  if (numel (x) >= 4096 && isvector (x) && ! issparse (x))
    largest = __cuda__ ("largest_subscript", x);
    if (largest <= numel (x))
      counts = __cuda__ ("bins", x, largest);
    endif
  endif
endfunction
