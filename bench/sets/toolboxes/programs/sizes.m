## [small, large] = sizes (name) gives the problem sizes n of a program.
function [small, large] = sizes (name)
  table = {"cell_counting",    64,   2048;
           "bearing_monitor", 512, 131072;
           "fem_membrane",      8,    200;
           "cnn_calibrate",    48,  50000};
  row = find (strcmp (table(:, 1), name));
  if (isempty (row))
    error ("sizes: unknown program '%s'", name);
  endif
  [small, large] = table{row, 2:3};
endfunction
