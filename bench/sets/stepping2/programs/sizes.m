## The small and the large n of a program.

function [small, large] = sizes (name)
  table = {"storm_surge", 64, 240;
           "spinodal_quench", 64, 384;
           "town_epidemic", 200, 2000;
           "grid_swing", 1000, 30000};
  row = strcmp (table(:, 1), name);
  if (! any (row))
    error ("sizes: unknown program '%s'", name);
  endif
  [small, large] = table{row, 2:3};
endfunction
