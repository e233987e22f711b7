## The name by which to read FILE: as given if it is there, and otherwise where the load path has it.

function file = locate_file (file)
  if (! isempty (file) && ! isfile (file) && ! isempty (found = file_in_loadpath (file)))
    file = found;
  endif
endfunction
