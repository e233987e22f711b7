## The call forms in SECTION of call_forms.txt.

function forms = listed_forms (section)
  text = regexp (fileread (project_file ("test/arrays/call_forms.txt")),
                 ['\[', section, '\]\n(.*?)\n(?:\n|$)'], "tokens", "once"){1};
  forms = strsplit (text, {"\n", " ; "});
endfunction
