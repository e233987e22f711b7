## Checks that X is full and floating-point, and that each of OPTIONS is one of CHOICES.  CALLER names
## errors.

function page_options (caller, x, options, choices)
  if (! isfloat (x) || issparse (x))
    error ("cuda:invalid-input", "%s: the arrays must be full and floating-point", caller);
  elseif (! iscellstr (options) || ! all (cellfun (@(option) any (strcmp (option, choices)), options)))
    error ("cuda:invalid-input", "%s: an option must be one of %s", caller,
           strjoin (strcat ('"', choices, '"'), ", "));
  endif
endfunction
