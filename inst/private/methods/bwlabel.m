function varargout = bwlabel (varargin)
  varargout = unless_users_own ("bwlabel", @on_device, nargout, varargin);
endfunction

function [labels, count] = on_device (bw, connectivity = 8, varargin)
  if (nargin > 2 || ! ismatrix (bw) || ! (is_whole (connectivity) && any (connectivity == [4, 8])))
    decline ();
  endif
  mask = neighbourhood (bw, {connectivity});
  [labels, count] = label_components (gpuArray (bw) != 0, mask, true);
endfunction
