## The words of VALUE, the text of the variable NAME, with each $OTHER replaced from VARIABLES or the
## environment.  A name that is in neither, such as $ORIGIN, stays as it is.

function words = mexcuda_expand (name, value, variables)
  words = {};
  for word = split_words (value)
    [names, references, between] = regexp (word{1}, '\$\{?([A-Za-z_]\w*)\}?',
                                           "tokens", "match", "split");
    names = [{}, names{:}];
    if (isscalar (names) && strcmp (references{1}, word{1}) && isfield (variables, names{1}))
      words = [words, variables.(names{1})];
      continue;
    endif
    for i = 1:numel (names)
      if (isfield (variables, names{i}))
        references{i} = strjoin (variables.(names{i}), " ");
      elseif (strcmp (names{i}, name) || any (regexp (names{i}, '(FLAGS|LIBS)$')))
        references{i} = "";
      elseif (! isempty (getenv (names{i})))
        references{i} = getenv (names{i});
      endif
    endfor
    words{end+1} = [[between; references, {""}]{:}];
  endfor
  words(cellfun ("isempty", words)) = [];
  if (numel (words) > 1e4 || sum (cellfun ("numel", words)) > 2^20)
    error ("cuda:limit", "mexcuda: %s expands to more than 10000 words or 1 MiB", name);
  endif
endfunction
