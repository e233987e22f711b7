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
      pending = [mexcuda_options_file(pending{1}), pending(2:end)];
    elseif (! isempty (regexp (word, '^[A-Z][A-Z0-9_]*=', "once")) && isempty (stat (word))
            && ! (! isempty (words) && any (strcmp (words{end}, {"-D", "--define-macro"}))))
      [name, value] = strtok (word, "=");
      variables.(name) = mexcuda_expand (name, strip_quotes (value(2:end)), variables);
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

## Build lines in function syntax often keep the quotes that a shell would have needed.
function text = strip_quotes (text)
  text = regexprep (text, '^"([^"]*)"$|^''([^'']*)''$', "$1$2");
endfunction
