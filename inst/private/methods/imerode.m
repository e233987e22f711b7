function varargout = imerode (varargin)
  varargout = unless_users_own ("imerode", @(varargin) morphology (false, varargin{:}), nargout, varargin);
endfunction
