## As a method of char, this answers for MATLAB's GPU toolbox and does not shadow Octave's function.
function tf = verLessThan (varargin)
  if (nargin != 2 || isempty (toolbox = __gpu_toolbox__ (varargin{1})))
    tf = builtin ("verLessThan", varargin{:});
  elseif (! ischar (varargin{2}) || rows (varargin{2}) != 1
          || isempty (regexp (varargin{2}, '^\d+(\.\d+)*\z', "once")))
    error ("cuda:invalid-input", "verLessThan: VERSION must be a string such as \"7.0\"");
  else
    tf = compare_versions (toolbox.Version, varargin{2}, "<");
  endif
endfunction

%!assert (cellfun (@(v) verLessThan ("DistComp", v), {"6", "7.8.0", "7.10", "23.2"}), [false, false, true, true])
%!assert (verLessThan ("Octave", "99"))

%!error <"absent" is not installed> verLessThan ("absent", "1")
%!error id=cuda:invalid-input verLessThan ("distcomp", "R2020a")
