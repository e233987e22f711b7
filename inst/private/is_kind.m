## A row that tells which of FILES are of one of the kinds that follow, as file_kind names them.

function tf = is_kind (files, varargin)
  tf = cellfun (@(file) any (strcmp (file_kind (file), varargin)), cellstr (files)(:).');
endfunction
