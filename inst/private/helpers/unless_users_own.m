## The COUNT results of VERSION (ARGS{:}), in a cell.  NAME is not core Octave's, so the user may have
## a function of that name, and it then keeps the call.

function results = unless_users_own (name, version, count, args)
  results = cell (1, max (count, 1));
  if (is_users_own (name))
    results = cell (1, count);
    [results{:}] = builtin (name, args{:});
  else
    [results{:}] = version (args{:});
  endif
endfunction

function tf = is_users_own (name)
  file = file_in_loadpath (strcat (name, {".oct", ".mex", ".m"}));
  tf = (exist (name) == 103
        || ! (isempty (file) || startsWith (file, __octave_config_info__ ("fcnfiledir"))
              || any (regexp (file, '-api-v\d+\+?/[^/]+$'))
              || isfolder ([fileparts(file), "/packinfo"]) || isfolder ([fileparts(file), "/../packinfo"])));
endfunction
