function varargout = bwareaopen (varargin)
  varargout = unless_users_own ("bwareaopen", @on_device, nargout, varargin);
endfunction

function bw = on_device (bw, least = [], varargin)
  mask = neighbourhood (bw, varargin);
  if (! (is_whole (least) && least >= 0))
    decline ();
  endif
  bw = gpuArray (bw) != 0;
  bins = label_components (bw, mask)(:) + 1;
  bw &= reshape (accumarray (bins, 1)(bins) >= least, size (bw));
endfunction
