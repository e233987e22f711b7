## The small and the large n of a program.

function [small, large] = sizes (name)
  table = {"landau_pic", 10000, 150000;
           "shot_gather", 80, 400;
           "fibre_link", 4096, 65536;
           "ring_traffic", 2000, 50000};
  row = strcmp (table(:, 1), name);
  if (! any (row))
    error ("sizes: unknown program '%s'", name);
  endif
  [small, large] = table{row, 2:3};
endfunction
