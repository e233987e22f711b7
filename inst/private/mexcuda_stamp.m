## A stamp lists files with the digests of their contents.  Times would miss a quick edit.
##
##   DIGESTS = mexcuda_stamp ("digest", FILES)
##   mexcuda_stamp ("write", STAMP, FILES, DIGESTS)
##   [FRESH, FILES, DIGESTS] = mexcuda_stamp ("check", STAMP)

function varargout = mexcuda_stamp (action, varargin)
  varargout = cell (1, nargout);
  [varargout{:}] = feval (struct ("digest", @digest, "write", @write, "check", @check).(action),
                          varargin{:});
endfunction

function digests = digest (files)
  digests = repmat ({"unreadable"}, size (files));
  for i = 1:numel (files)
    if (is_absolute_filename (files{i}) && (fid = fopen (files{i}, "rb")) >= 0)
      digests{i} = hash ("md5", fread (fid, [1, Inf], "*char"));
      fclose (fid);
    endif
  endfor
endfunction

## A cache that cannot be written costs time, not the build.
function write (stamp, files, digests)
  [files, first] = unique (files);
  lines = [digests(first)(:).'; files(:).'];
  try
    write_text ("mexcuda", stamp, [sprintf("%s\n", lines{:}), "end"]);
  end_try_catch
endfunction

function [fresh, files, digests] = check (stamp)
  lines = {""};
  if ((fid = fopen (stamp, "rb")) >= 0)
    lines = ostrsplit ([fread(fid, [1, Inf], "*char"), "."], "\n");
    fclose (fid);
  endif
  [digests, files] = deal (lines(1:2:end-1), lines(2:2:end-1));
  fresh = (strcmp (lines{end}, "end.") && numel (files) == numel (digests)
           && ! any (strcmp (digests, "unreadable")) && all (strcmp (digest (files), digests)));
endfunction
