## Turn mexcuda's arguments into plain words and variables: read @files and options files, and
## expand $NAME in the values of NAME=VALUE.  Each variable is a list of words.

function [words, variables] = mexcuda_words (pending)

  limit = 100;
  files_read = 0;
  words = {};
  variables = struct ();
  while (! isempty (pending))
    word = pending{1};
    pending(1) = [];
    if (iscellstr (word))
      pending = [word(:).', pending];
    elseif (! ischar (word) || rows (word) > 1 || any (word == "\n" | word == 0)
            || ! strcmp (word, __u8_validate__ (word)))
      error ("cuda:invalid-input", "mexcuda: each argument must be one line of UTF-8 text");
    elseif (isempty (word))
      continue;
    elseif (word(1) == "@" && isempty (stat (word)))
      if (++files_read > limit)
        error ("cuda:limit", "mexcuda: more than %d @files; does '%s' name itself?", limit, word);
      endif
      pending = [split_words(read_options (word(2:end))), pending];
    elseif (strcmp (word, "-f") && ! isempty (pending))
      pending = [mexcuda_options_file(read_options (pending{1})), pending(2:end)];
    elseif (! isempty (regexp (word, '^[A-Z][A-Z0-9_]*=', "once")) && isempty (stat (word))
            && ! (! isempty (words) && any (strcmp (words{end}, {"-D", "--define-macro"}))))
      [name, value] = strtok (word, "=");
      variables.(name) = expand (name, strip_quotes (value(2:end)), variables);
    elseif (! isempty (regexp (word, '^-(?![IDULl]|output|outdir)[\w-]+ |^-l\w+ +-', "once")))
      pending = [split_words(word), pending];
    elseif (any (strncmp (word, {"-I", "-L"}, 2)))
      words{end+1} = [word(1:2), strip_quotes(word(3:end))];
    elseif (isempty (stat (word)))
      words{end+1} = strip_quotes (word);
    else
      words{end+1} = word;
    endif
  endwhile

endfunction

function text = read_options (file)
  if (! ischar (file) || rows (file) != 1)
    error ("cuda:invalid-input", "mexcuda: -f and @ need the name of a file");
  endif
  text = read_text ("mexcuda", file);
  if (numel (text) > 2^18)
    error ("cuda:limit", "mexcuda: '%s' is larger than 256 KiB, the limit for options", file);
  endif
endfunction

## Build lines in function syntax often keep the quotes that a shell would have needed.
function text = strip_quotes (text)
  text = regexprep (text, '^"([^"]*)"$|^''([^'']*)''$', "$1$2");
endfunction

## A name that is neither a variable nor in the environment, such as $ORIGIN, stays as it is.
function words = expand (name, value, variables)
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
