## The elementwise operations that users can call, from the library's own table: each one's name,
## arity, and the error allowed in units in the last place.

function operations = operation_rows ()
  rows = regexp (fileread (project_file ("src/core/operations.def")),
                 '^OPERATION\((\w+), (?:OPERATOR|MAPPER|FUNCTION), (\d), \w+, (\d+),', "tokens",
                 "lineanchors");
  rows = vertcat (rows{:});
  ## Costly operations come from the maths library, and cheap ones are exact.
  ulps = 16 * (str2double (rows(:, 3)) > 15);
  operations = struct ("name", rows(:, 1), "arity", num2cell (str2double (rows(:, 2))), "ulps",
                       num2cell (ulps));
endfunction
