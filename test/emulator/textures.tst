## Texture objects and references give the same values on the card and on the emulator.

## MODE counts as cudaTextureAddressMode does.  Coordinates are in texels.
%!function y = model (data, points, is_linear, mode)
%!  [n, y] = deal (size (data, 1:rows (points)).', 0);
%!  first = floor (points - is_linear / 2);
%!  weight = is_linear * (points - 0.5 - first);
%!  for side = dec2bin (0:2 ^ rows (points) - 1).' == "1"
%!    index = first + side;
%!    is_inside = all (index >= 0 & index < n, 1) | mode != 3;
%!    clamped = max (0, min (index, n - 1));
%!    index = {mod(index, n), clamped, min(mod (index, 2 * n), mod (-1 - index, 2 * n)), clamped}{mode + 1};
%!    y += (prod (side .* weight + ! side .* (1 - weight), 1) .* is_inside
%!          .* data(:).'(1 + cumprod ([1; n(1:end-1)]).' * index));
%!  endfor
%!  y = y(:);
%!endfunction

%!shared textures, data, points, along
%! textures = emulator_fixture ("textures", merge (is_testing_card (), "-gpu", "-emu"));
%! data = single (reshape (mod ((1:64) * 37, 101), 4, 8, 2));
%! points = single (mod ([5; 7; 11] .* (1:200), [83; 89; 29]) / 4 - [8; 8; 2]);
%! along = @(x) single ([x; 0 * x; 0 * x]);

%!test
%! for rank = 1:3
%!   part = {data(:, 1), data(:, :, 1), data}{rank};
%!   for settings = [0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 1; 0, 1, 2, 3, 0, 1, 2, 3, 1, 3, 0; ones(1, 8), 0, 0, 0]
%!     [is_linear, mode, is_normalized] = num2cell (settings){:};
%!     y = textures ("object", part, points ./ size (data).' .^ is_normalized, [rank; settings]);
%!     want = model (part, points(1:rank, :), is_linear, max (mode, ! is_normalized));
%!     want /= 1 + (rank == 1 && is_linear && mode == 3);   # a line lies in the border's plane
%!     assert (isequal (y, want), "rank %d, settings %d %d %d", rank, settings);
%!   endfor
%! endfor

%!assert (textures ("object", data, single ([1, 1; 0.5, 0.5; 0, 1]), [4, 1, 1, 0]), mean (data(1:2, 1, :))(:))

## A weight has eight bits.
%!assert (textures ("object", single ([0; 256]), along (0.5 + [0.3, 0.1, 0.999]), [1, 1, 1, 0]),
%!        single ([77; 26; 256]))

%!test
%! for pass = 1:2
%!   [nearest, blended] = textures ("reference", data(:, :, pass), points);
%!   assert (nearest, model (data(:, :, pass), points(1:2, :), false, 1));
%!   assert (blended, model (data(:, :, pass), points(1:2, :), true, 3));
%! endfor

%!assert (textures ("line", single ([5; 6; 7]), along (-1:3)), single ([0; 5; 6; 7; 0]))
%!assert (textures ("unsized", single ([5; 6; 7]), along (1:2)), single ([6 + 4; 7]))
%!assert (textures ("pairs", single ([5; 6; 7; 8]), along (0:2)), single ([6; 8; 0]))
%!assert (textures ("bytes", uint8 ([0, 51; 255, 102]), single ([0, 1, 0, 9; 0, 0, 1, 9; 0, 0, 0, 0])),
%!        single ([0; 1; 0.2; 0.4]), 1e-7)
%!assert (textures ("refusals"), [26, 27, 20, 1])

## A reset frees what a mex file has left, and references can be bound again.
%!test
%! reset (gpuDevice ());
%! before = textures ("leak");
%! assert (before(1:2), [1, 32]);
%! textures ("leak");
%! reset (gpuDevice ());
%! assert (is_testing_card () || textures ("leak")(3) == before(3));   # others may share a card
%! assert (textures ("bytes", uint8 (255), along (0)), single (1));

%!testif ; ! is_testing_card () && has_toolkit ()
%! scratch = enter_scratch_folder ();
%! mexcuda ("-silent", "-gpu", "-ptx", "-arch=sm_80", project_file ("test/emulator/textures.cu"));
%! assert (any (strfind (fileread ("textures.ptx"), "tex.2d.v4.f32")));
