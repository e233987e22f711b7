## As a method of char, this answers for MATLAB's GPU toolbox and does not shadow Octave's function.
function varargout = license (varargin)
  is_ours = (nargin >= 2 && iscellstr (varargin) && any (strcmpi (varargin{1}, {"test", "checkout"}))
             && strcmpi (varargin{2}, "Distrib_Computing_Toolbox"));
  ## Octave gives the answer for a feature that it has, and checks the other arguments.
  if (is_ours)
    varargin{2} = "octave";
  endif
  [varargout{1:nargout}] = builtin ("license", varargin{:});
endfunction

%!assert (license ("test", "distrib_computing_toolbox"))
%!assert (nthargout (1:2, @license, "checkout", "Distrib_Computing_Toolbox"), {true, ""})
%!assert (! license ("test", "Image_Toolbox"))

%!error <TOGGLE must be> license ("test", "Distrib_Computing_Toolbox", "maybe")
