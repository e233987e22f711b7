## The words that still mean something in the TEXT of an options file such as nvopts.sh or
## nvmexopts.bat.  It was written for MATLAB's own compilers and folders, so it is never run.

function words = mexcuda_options_file (text)

  words = {};
  is_ours = true;
  for line = ostrsplit (strrep (text, "\\\n", " "), "\n", true)
    platforms = regexp (line{1}, '^\s*([\w|*]+)\)\s*$', "tokens", "once");
    setting = regexp (line{1}, ['^\s*(?:(?i:set)\s+|export\s+)?(?:NVCC_?|C|CXX|COMP|LD|LINK)', ...
                                '(?:OPTIM)?(?:FLAGS|LIBS)=(.*)'], "tokens", "once");
    if (! isempty (platforms))
      is_ours = any (strfind (platforms{1}, "glnxa64"));
    elseif (any (regexp (line{1}, '^\s*esac')))
      is_ours = true;
    elseif (is_ours && ! isempty (setting))
      words = [words, portable_words(setting{1})];
    endif
  endfor

endfunction

## VALUE may end in a comment.
function words = portable_words (value)
  words = split_words (regexp (value, '^(?:"[^"]*+"|''[^'']*+''|(?!\s#).)*+', "match", "once"));
  if (any (regexp (value, '^["'']')))
    words = split_words (words{1});
  endif
  takes_value = is_match (words, '^-[IDULl]$|^--?(arch|code|gencode|maxrregcount)$');
  is_portable = is_match (words, ...
    '^-[IDULl]|^--?(arch|code|gencode|maxrregcount|use_fast_math|std=|rdc=)');
  is_resolved = ! is_match (words, '[$%]');
  is_resolved &= ! takes_value | [is_resolved(2:end), false];
  words = keep (words, (is_portable | [false, takes_value(1:end-1)]) & is_resolved);
endfunction
