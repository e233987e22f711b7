## -*- texinfo -*-
## @deftypefn {} {@var{folder} =} toolboxdir (@var{name})
## Return this package's folder, if @var{name} is @qcode{"parallel"} or
## @qcode{"distcomp"}, MATLAB's names for its GPU toolbox.
##
## Build scripts use it to name MATLAB's headers, which @code{mexcuda} supplies
## unasked.  If a package of that name is installed, its folder is returned.
##
## @example
## mexcuda ("square.cu", ["-I", toolboxdir("parallel"), "/gpu/extern/include"]);
## @end example
## @seealso{mexcuda, ver}
## @end deftypefn

function folder = toolboxdir (name)
  if (nargin != 1)
    print_usage ();
  elseif (! (ischar (name) && rows (name) == 1 && any (strcmpi (name, {"parallel", "distcomp"}))))
    error ("cuda:invalid-input", "toolboxdir: NAME must be \"parallel\" or \"distcomp\"; for a package, use pkg list");
  elseif (isempty (__gpu_toolbox__ (name)))
    folder = pkg ("list", lower (name)){1}.dir;
  else
    folder = fileparts (mfilename ("fullpath"));
  endif
endfunction

%!assert (isfile (fullfile (toolboxdir ("distcomp"), "gpuArray.m")))

%!error id=cuda:invalid-input toolboxdir ("images")
%!error <NAME must be> toolboxdir (1)
