## The attributes of the first element called TAG in the XML TEXT, as a struct of strings.  Octave
## reads XML only through Java and Forge's io package, which few installations have.

function [attributes, is_found] = xml_attributes (text, tag)
  text = regexprep (text, '<!--.*?(-->|\z)|<!\[CDATA\[.*?(\]\]>|\z)', "");
  attribute = '([\w:.-]++)\s*+=\s*+("[^"]*+"|''[^'']*+'')';
  element = regexp (text, ["<", tag, '(?![\w:.-])(?:\s*+', attribute, ')*+\s*+/?>'], "match", "once");
  is_found = ! isempty (element);
  attributes = struct ();
  for pair = regexp (element, attribute, "tokens")
    [references, between] = regexp (pair{1}{2}(2:end-1), '&(\w+|#\d+|#x[\da-fA-F]+);', "match", "split");
    characters = cellfun (@referenced_character, references, "UniformOutput", false);
    attributes.(pair{1}{1}) = regexprep ([[between; characters, {""}]{:}], '[\t\n\r]', " ");
  endfor
endfunction

## A reference that stands for no character stays as it is.
function text = referenced_character (text)
  named = struct ("quot", '"', "apos", "'", "amp", "&", "lt", "<", "gt", ">");
  code = [sscanf(text, "&#x%x"); sscanf(text, "&#%d"); 0](1);
  if (isfield (named, text(2:end-1)))
    text = named.(text(2:end-1));
  elseif (code > 0 && (code < 55296 || (code > 57343 && code < 1114112)))
    text = native2unicode (uint8 (mod (fix (code ./ 256 .^ (0:3)), 256)), "UTF-32LE");
  endif
endfunction
