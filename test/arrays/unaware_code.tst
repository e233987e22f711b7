## What installed packages see of a gpuArray, and what users' code still sees.

## Lays out a package as pkg installs one.  Its function NAME_asks answers questions about X.
%!function folder = make_package (name, depends, comment = "")
%!  folder = fullfile (pwd (), "packages", [name, "-1.0"]);
%!  write_lines ([folder, "/packinfo/DESCRIPTION"], ["Name: ", name, "\r"], "Author: \xe9\r", [depends, "\r"],
%!               "Description: no cuda here\r");
%!  write_lines ([folder, "/", name, "_asks.m"], ["function y = ", name, "_asks (x)"],
%!               '  y = {class(x), isa(x, "single"), isobject(x), cellfun(@(v) class (v), {x}, "UniformOutput", 0){1}, ...',
%!               '       cellfun("isclass", {x}, "single"), helper(x), isa(x, ["gpu", "Array"])};', "end");
%!  write_lines ([folder, "/private/helper.m"], "function y = helper (x)", "  y = class (x);", "end");
%!  write_lines ([folder, "/", name, "_calls.m"], ["function y = ", name, "_calls (f, x)"], ["  ## ", comment],
%!               "  y = f (x);", "end");
%!  write_lines ([folder, "/", name, "_makes.m"], ["function y = ", name, "_makes (x)"],
%!               "  y = {zeros(2, class (x)), class(x), isreal(x)};", "end");
%!  write_lines ([folder, "/", name, "_roots.m"], ["function y = ", name, "_roots (x)"], "  y = sqrt (x) .^ 3;", "end");
%!  write_lines ([folder, "/", name, "_maps.m"], ["function y = ", name, "_maps (x)"],
%!               "  y = [arrayfun(@(n) sum (1:n) + x(1), x); arrayfun(@(v) log (-v), x); arrayfun(@(v) 2 * v, x)];", "end");
%!  addpath (folder);
%!endfunction

%!shared scratch, g, of_elements, of_array
%! scratch = enter_scratch_folder ();
%! g = gpuArray (single (1:3));
%! of_elements = {"single", true, false, "single", true, "single", true};
%! of_array = {"gpuArray", false, true, "gpuArray", false, "gpuArray", true};
%! make_package ("plain", "Depends: octave (>= 7), barracuda, cuda-tools");
%! make_package ("dependent", "depends: octave,\r\n  Cuda (>= 0.1)");
%! make_package ("knowing", "Depends: octave", "X may be a gpuArray.");

%!assert (plain_asks (g), of_elements)
%!assert (dependent_asks (g), of_array)
%!assert (knowing_asks (g), of_array)
%!assert ({class(g), isa(g, "single"), isobject(g), cellfun("isclass", {g}, "single")}, of_array([1:3, 5]))
%!assert (plain_asks (gpuArray (speye (2) > 0)){1}, "logical")

## A user's callbacks are the user's code.
%!assert (plain_calls (@(x) class (x), g), "gpuArray")
%!assert (plain_calls (@class, g), "gpuArray")
%!assert (structfun (@isobject, struct ("a", g)))
%!test
%! parser = inputParser ();
%! parser.addRequired ("x", @(x) strcmp (class (x), "gpuArray"));
%! parser.parse (g);

%!assert (ismethod (g, "sum") && ismethod (g, "svd") && ismethod (g, "erfi") && ! ismethod (g, "nothing"))
%!assert (plain_calls (@methods, g), methods ("gpuArray"))

## An array made in a gpuArray's class is made on the device, but not by a user who got that name.
%!test
%! y = plain_makes (g);
%! assert ({class(y{1}), underlyingType(y{1}), class(zeros (2, y{2}))}, {"gpuArray", "single", "single"});
%!assert ([plain_makes(g + 1i - 1i){3}, plain_makes(g + 1i){3}, plain_makes(complex (g)){3}], [true, false, false])

## Its arrayfun takes any function.
%!test
%! warning ("off", "cuda:host-fallback", "local");
%! assert (disagreements ({@(put) plain_maps(put (1:3))}), "");
%!error id=cuda:arrayfun knowing_maps (g)

## Results leave the reals as on the host.  Only an operand that may be negative costs a wait.
%!assert (gather (plain_roots (g - 2)), single ([-1i, 0, 1]))
%!error id=cuda:domain gather (knowing_roots (g - 2))
%!assert ([work_of(@() plain_roots (g - 2)).download, work_of(@() plain_roots (abs (g) + 1)).download], [1, 0])

%!assert (disagreements ({@(put) containers.Map("loss", put (2))("loss"), @(put) polyval(put (single ([1, 2])), 1:3), ...
%!                        @(put) cmpermute(put (uint8 ([0, 1; 2, 3])), gray (4), [2, 1, 4, 3]), ...
%!                        @(put) gradient(put (single ([1, 4, 9])))}), "")

## pkg keeps the compiled files of a global package in another tree.
%!test
%! compiled = fullfile (pwd (), "lib", "plain-1.0", "x86_64-pc-linux-gnu-api-v1");
%! write_lines ("same.c", '#include "mex.h"',
%!              "void mexFunction (int nlhs, mxArray *out[], int nrhs, const mxArray *in[]) {",
%!              "  out[0] = mxDuplicateArray (in[0]);", "}");
%! mkdir (compiled);
%! cellfun (@setenv, {"CC", "CXX", "CXXLD"}, {"cc", "c++", "c++"});
%! mkoctfile ("--mex", "-o", [compiled, "/same_again.mex"], "same.c");
%! addpath (compiled);
%! fail ("y = same_again (int8 (g));", "warning", "same_again: no device version");
%! y = same_again (int8 (g));
%! assert ({class(y), gather(y)}, {"gpuArray", int8(1:3)});
%! rmpath (compiled);
%! clear same_again
%! fail ("same_again (g)", "undefined");
%! write_lines ("same_again.m", "function y = same_again (x)", "  y = class (x);", "end");
%! rehash ();
%! assert (same_again (g), "gpuArray");
