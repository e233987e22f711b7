## The words of a COMPILER setting: a file, whose name may hold spaces, or a command with options.

function words = command_words (compiler)
  words = {compiler};
  if (isempty (stat (compiler)))
    words = split_words (compiler);
  endif
endfunction
