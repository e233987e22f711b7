## The body of gpu_NAME: return whether the setting NAME was on, and change it if IS_ON is given.

function was_on = switch_setting (name, varargin)
  if (nargin > 2 || (nargin == 2 && ! is_flag (varargin{1})))
    error ("cuda:invalid-input", "gpu_%s: IS_ON must be true or false", name);
  endif
  was_on = __cuda__ (name, varargin{:});
endfunction

function tf = is_flag (x)
  tf = isscalar (x) && (islogical (x) || isnumeric (x));
endfunction
