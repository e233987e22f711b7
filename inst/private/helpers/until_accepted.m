## Rejection sampling: at each element, the first X that [X, IS_ACCEPTED] = PROPOSE () accepts.

function x = until_accepted (propose)
  [x, is_done] = propose ();
  while (! all (is_done(:)))
    [next, is_accepted] = propose ();
    x = choose (is_done, x, next);
    is_done |= is_accepted;
  endwhile
endfunction
