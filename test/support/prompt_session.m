## Type LINES at the prompt of a new Octave, and return what it printed.  A line that starts with "^C"
## gets Ctrl-C once it has run for a moment.

function text = prompt_session (varargin)
  ## The children of popen2 start with signals blocked.
  [in, out, pid] = popen2 ("sh", {"-c", ["ulimit -t 120; exec env --default-signal setsid ", ...
                                         '"$TEST_OCTAVE" --interactive --no-line-editing 2>&1']}, true);
  text = "";
  fputs (in, "PS1 ('');\n");
  for line = varargin
    if (strncmp (line{1}, "^C", 2))
      fprintf (in, "puts (char (7)); fflush (stdout); %s\n", line{1}(3:end));
      fflush (in);
      while ((printed = fread (out, 1, "*char")) != 7)
        text = [text, printed];
      endwhile
      pause (0.5);
      kill (-pid, SIG ().INT);  # as a terminal does, to the whole group
    else
      fprintf (in, "%s\n", line{1});
    endif
  endfor
  fclose (in);
  text = [text, fread(out, [1, Inf], "*char")];
  fclose (out);
  waitpid (pid);
endfunction
