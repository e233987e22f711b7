## As a method of char, this answers for MATLAB's GPU toolbox and does not shadow Octave's function.
function varargout = ver (varargin)
  if (nargin != 1 || isempty (toolbox = __gpu_toolbox__ (varargin{1})))
    [varargout{1:nargout}] = builtin ("ver", varargin{:});
  elseif (nargout > 0)
    varargout = {toolbox};
  else
    printf ("%s %s %s: its GPU functions, from the package cuda\n", toolbox.Name, toolbox.Version,
            toolbox.Release);
  endif
endfunction

%!assert (ver ("distcomp").Name, "Parallel Computing Toolbox")
%!assert (regexp (evalc ("ver distcomp"), '^Parallel Computing Toolbox \d'), 1)
%!assert (ver ("Octave").Version, OCTAVE_VERSION)
%!assert (isempty (ver ("absent")))
