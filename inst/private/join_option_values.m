## Spell each folder and macro as one word: -I, "dir" and --include-path=dir both become -Idir.

function options = join_option_values (caller, options)
  options = regexprep (cellfun (@__u8_validate__, options, "UniformOutput", false),
                       {'^--include-path', '^--define-macro', '^--undefine-macro', '^--pre-include', ...
                        '^(-([IDU]|include))[ =]+'}, {"-I", "-D", "-U", "-include", "$1"});
  while (! isempty (k = find (is_match (options, '^-([IDU]|include)$'), 1)))
    if (k == numel (options))
      error ("cuda:invalid-input", "%s: %s needs a value", caller, options{k});
    endif
    options = [options(1:k-1), {[options{k:k+1}]}, options(k+2:end)];
  endwhile
endfunction
