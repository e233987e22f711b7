## How each function of the running Octave treats a gpuArray: a struct whose fields are the
## functions' names, and whose values are "device", "composed", "neutral", "output" or "host".
## NEEDS_METHOD names those for which a method has to be generated.  ROOT is the source folder.

function [table, needs_method] = function_table (root)
  operations = fileread (fullfile (root, "src", "array", "operations.def"));
  sources = glob (fullfile (glob_text (root), "src", "oct", "*.cc"));
  sources = strjoin (cellfun (@fileread, sources, "UniformOutput", false)', "\n");
  called = [names(operations, '^OPERATION\((\w+), FUNCTION'), names(sources, '^GPU_FUNCTION\((\w+)')];
  by_hand = functions_in (fullfile (root, "inst", "@gpuArray"));
  direct = [names(operations, '^OPERATION\((\w+), (?:MAPPER|OPERATOR)'), ...
            names(sources, '^GPU_CREATOR\((\w+)')];

  table = struct ();
  for name = [called, by_hand, direct]
    table.(name{1}) = "device";
  endfor
  needs_method = {};
  text = regexprep (fileread (fullfile (root, "src", "methods", "functions.txt")), '#[^\n]*', "");
  for word = regexp (text, '\S+', "match")
    if (word{1}(1) == "[")
      group = word{1}(2:end-1);
      continue;
    elseif (word{1}(end) == "/")
      word = functions_in (fullfile (__octave_config_info__ ("fcnfiledir"), word{1}));
    endif
    for name = word
      if (! isfield (table, name{1}) && ! strncmp (name{1}, "__", 2) && any (exist (name{1}) == [2, 3, 5]))
        table.(name{1}) = group;
        if (any (strcmp (group, {"output", "host"})))
          needs_method{end+1} = name{1};
        endif
      endif
    endfor
  endfor
  table = orderfields (table);
endfunction

function list = names (text, pattern)
  list = [regexp(text, pattern, "tokens", "lineanchors"){:}];
endfunction

function list = functions_in (folder)
  list = names (strjoin (readdir (folder)', "\n"), '^(\w+)\.m$');
endfunction

function text = glob_text (text)
  text = regexprep (text, '([][*?\\])', '\\$1');
endfunction
