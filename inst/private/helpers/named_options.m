## The struct OPTIONS of defaults, with the names and values in the cell PAIRS of a call of NAME.

function options = named_options (name, options, pairs)
  known = fieldnames (options);
  for k = 1:2:numel (pairs)
    if (k == numel (pairs) || ! ischar (pairs{k}) || ! any (strcmpi (pairs{k}, known)))
      refuse (name, "give each option as a name and a value; the names are %s", strjoin (known', ", "));
    endif
    options.(known{strcmpi(pairs{k}, known)}) = pairs{k + 1};
  endfor
endfunction
