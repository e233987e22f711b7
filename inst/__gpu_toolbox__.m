## -*- texinfo -*-
## @deftypefn {} {@var{toolbox} =} __gpu_toolbox__ (@var{name})
## Internal: what @code{ver} says of MATLAB's GPU toolbox, if @var{name} is one
## of its names and no installed package has that name.  Otherwise empty.
## @end deftypefn

function toolbox = __gpu_toolbox__ (name)
  ## The first version that has pageeig, the newest of its functions here.
  toolbox = struct ("Name", "Parallel Computing Toolbox", "Version", "7.8", "Release", "(R2023a)",
                    "Date", "");
  if (! (ischar (name) && rows (name) == 1 && any (strcmpi (name, {"parallel", "distcomp", toolbox.Name})))
      || any (cellfun (@(package) strcmpi (package.name, name), pkg ("list"))))
    toolbox = [];
  endif
endfunction
