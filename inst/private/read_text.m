## Read a text file however it was saved: without a byte order mark, with plain newlines, and as
## UTF-8, which regexp insists on.  A NUL is a space, as it is to a compiler.

function text = read_text (caller, file)
  [fid, reason] = fopen (make_absolute_filename (tilde_expand (file)), "rb");
  if (fid < 0)
    error ("cuda:invalid-input", "%s: cannot read '%s': %s", caller, file, reason);
  endif
  text = fread (fid, [1, Inf], "*char");
  fclose (fid);
  if (strncmp (text, "\xEF\xBB\xBF", 3))
    text(1:3) = [];
  elseif (strncmp (text, "\xFF\xFE", 2) || strncmp (text, "\xFE\xFF", 2))
    text = native2unicode (uint8 (text), "UTF-16");
  endif
  text = strrep (char (text(:).'), "\r\n", "\n");
  text(text == "\r") = "\n";
  text(text == 0) = " ";
  text = __u8_validate__ (text, "unicode");
endfunction
