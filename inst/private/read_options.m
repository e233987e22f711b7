## The text of a FILE of options.

function text = read_options (file)
  if (! ischar (file) || rows (file) != 1)
    error ("cuda:invalid-input", "mexcuda: -f and @ need the name of a file");
  endif
  text = read_text ("mexcuda", file);
  if (numel (text) > 2^18)
    error ("cuda:limit", "mexcuda: '%s' is larger than 256 KiB, the limit for options", file);
  endif
endfunction
