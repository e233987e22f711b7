function varargout = gmres (varargin)
  [varargout{1:nargout}] = keeping_single ("gmres", varargin{:});
endfunction
