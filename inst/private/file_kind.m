## What FILE's suffix says it is: "cu", "header", "c", "c++", "object", "archive", "shared" or "".
## Files from Windows may have capitals there, which matter only in .C.

function kind = file_kind (file)
  persistent kinds = {"cu", "cu"; "cuh|h|hpp", "header"; "(?-i:c)", "c"; "c|cc|cpp|cxx", "c++";
                      "o|obj", "object"; "a", "archive"; 'so(\.\d+)*', "shared"};
  found = regexpi (__u8_validate__ (file), strcat ('\.(', kinds(:,1), ')\z'), "once");
  kind = [kinds(! cellfun ("isempty", found), 2); {""}]{1};
endfunction
