function varargout = maxk (varargin)
  varargout = unless_users_own ("maxk", @(varargin) leading_elements ("maxk", varargin{:}), nargout, varargin);
endfunction
