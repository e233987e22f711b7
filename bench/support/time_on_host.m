## The median time of F () and a wait, after one warm-up, and its result.  Each run follows a rest,
## since a card at its power limit slows down from one run to the next.

function [seconds, y] = time_on_host (f, runs = 5)
  times = zeros (1, runs + 1);
  for run = 1:numel (times)
    y = [];
    __cuda__ ("wait_and_forget");
    pause (0.1);
    start = tic ();
    y = f ();
    __cuda__ ("wait");
    times(run) = toc (start);
  endfor
  seconds = median (times(2:end));
endfunction
