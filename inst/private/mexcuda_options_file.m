## The words that still mean something in an options FILE: XML, or a script such as nvopts.sh or
## nvmexopts.bat.  It was written for MATLAB's own compilers and folders, so it is never run.
## LANGUAGE is the one that an XML file says it is for, or else "".

function [words, language] = mexcuda_options_file (file)

  text = read_options (file);
  names = '(?:(?:NVCC_?|C|CXX|COMP|LD|LINK)(?:OPTIM)?(?:FLAGS|LIBS)|(?:COMP)?DEFINES|INCLUDE)';
  language = "";
  if (any (regexp (text, '^\s*<', "once")))
    [lists, language] = xml_settings (file, text, names);
  else
    lists = script_settings (text, names);
  endif
  words = [{}, cellfun(@portable_words, lists, "UniformOutput", false){:}];

endfunction

function [lists, language] = xml_settings (file, text, names)
  [config, has_config] = xml_attributes (text, "config");
  [texts, has_variables] = xml_attributes (text, "vars");
  if (! (has_config && has_variables))
    error ("cuda:invalid-input",
           "mexcuda: '%s' is not an options file: it needs well-formed <config> and <vars> tags", file);
  endif
  language = "";
  if (isfield (config, "Language"))
    language = config.Language;
  endif
  wanted = keep (fieldnames (texts), is_match (fieldnames (texts), ["^", names, "$"]));
  variables = struct ();
  for name = wanted
    variables = resolve (name{1}, texts, variables, 1);
  endfor
  lists = cellfun (@(name) variables.(name), wanted, "UniformOutput", false);
endfunction

## A variable may use one that is defined after it.  Inside its own definition it is empty.
function variables = resolve (name, texts, variables, depth)
  if (isfield (variables, name) || ! isfield (texts, name))
    return;
  elseif (depth > 32)
    error ("cuda:limit", "mexcuda: the variables that lead to $%s nest more than 32 deep", name);
  endif
  variables.(name) = {};
  for used = regexp (texts.(name), '\$\{?([A-Za-z_]\w*)', "tokens")
    variables = resolve (used{1}{1}, texts, variables, depth + 1);
  endfor
  variables.(name) = mexcuda_expand (name, texts.(name), variables);
endfunction

function lists = script_settings (text, names)
  lists = {};
  is_ours = true;
  for line = ostrsplit (strrep (text, "\\\n", " "), "\n", true)
    platforms = regexp (line{1}, '^\s*([\w|*]+)\)\s*$', "tokens", "once");
    setting = regexp (line{1}, ['^\s*(?:(?i:set)\s+|export\s+)?', names, '=(.*)'], "tokens", "once");
    if (! isempty (platforms))
      is_ours = any (strfind (platforms{1}, "glnxa64"));
    elseif (any (regexp (line{1}, '^\s*esac')))
      is_ours = true;
    elseif (is_ours && ! isempty (setting))
      lists{end+1} = script_words (setting{1});
    endif
  endfor
endfunction

## VALUE may end in a comment.
function words = script_words (value)
  words = split_words (regexp (value, '^(?:"[^"]*+"|''[^'']*+''|(?!\s#).)*+', "match", "once"));
  if (any (regexp (value, '^["'']')))
    words = split_words (words{1});
  endif
endfunction

function words = portable_words (words)
  ## The host compiler's options come as lists, after an equals sign or as the next word.
  for_host = '^(--compiler-options|-Xcompiler)';
  is_list = is_match (words, [for_host, "="]) | [false, is_match(words, [for_host, "$"])](1:end-1);
  for i = fliplr (find (is_list))
    words = [words(1:i-1), ostrsplit(regexprep (words{i}, [for_host, "="], ""), ", ", true), words(i+1:end)];
  endfor
  with_value = '--?(arch|code|gencode|maxrregcount|default-stream|include|isystem)';
  takes_value = is_match (words, ['^-[IDULl]$|^', with_value, '$']);
  is_portable = is_match (words, ['^-[IDULl]|^', with_value, '|^-fopenmp$|', ...
                                  '^--?(use_fast_math|std=|rdc=|expt-|extended-lambda)']);
  ## Files for old compilers define nullptr, which breaks today's C++ library.
  is_resolved = ! is_match (words, '[$%]|^(-D)?nullptr=');
  is_resolved &= ! takes_value | [is_resolved(2:end), false];
  words = keep (words, (is_portable | [false, takes_value(1:end-1)]) & is_resolved);
endfunction
