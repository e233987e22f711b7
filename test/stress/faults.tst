## Each allocation and each call of the driver fails in turn, under statements of every kind.

%!function [results, message, failed] = attempt (statement, d, call, is_lasting)
%!  [y, message] = deal ([], "");
%!  z = gpuArray (d.host);
%!  d.waiting = d.a + 1;
%!  lastwarn ("");
%!  __failures__ ("trim");
%!  __failures__ ("plant", call, is_lasting);
%!  try
%!    eval (statement);
%!    results = {gather(y), gather(z)};
%!  catch problem
%!    ## Octave replaces an error inside brackets with its own, so there the reason is a warning.
%!    [message, identifier] = lastwarn ();
%!    if (isempty (strfind (problem.message, "method failed")))
%!      [message, identifier] = deal (problem.message, problem.identifier);
%!    endif
%!    message = sprintf ("%s %s", identifier, message);
%!  end_try_catch
%!  failed = __failures__ ("end");
%!  if (! isempty (message))
%!    results = {gather(y), gather(z)};
%!  endif
%!  assert (isequal (gather (d.a), gather (d.waiting) - 1, d.host), "a live array changed");
%!endfunction

%!function amounts = held ()
%!  __failures__ ("trim");
%!  [amounts(1), amounts(2), ~] = __failures__ ("held");
%!endfunction

## Gives the names of the calls that failed.
%!function names = fail_each_call (statement, d, is_lasting, passes_left = 3)
%!  right = attempt (statement, d, -1, false);
%!  before = held ();
%!  names = {};
%!  do
%!    [results, message, names{end+1}] = attempt (statement, d, numel (names) + 1, is_lasting);
%!    where = sprintf ("%s with call %d (%s) failing: %s", statement, numel (names), names{end}, message);
%!    if (isempty (message))
%!      ## With less workspace, a library may round differently.
%!      if (! isequal (results, right))
%!        assert_same (results, right, 100, where);
%!      endif
%!    else
%!      assert (strncmp (message, "cuda:", 5) && __failures__ ("explain", message), "unclear: %s", where);
%!      assert (isequal (results{2}, d.host) || isequal (results{2}, right{2}), "half done: %s", where);
%!    endif
%!  until (isempty (names{end}))
%!  ## A new kernel or thread keeps some memory once, but a leak shows in every pass.
%!  if (any (held () > before))
%!    assert (passes_left > 0, "%s leaks: %s", statement, mat2str (held () - before));
%!    fail_each_call (statement, d, is_lasting, passes_left - 1);
%!  endif
%!endfunction

%!test
%! watch_library ();
%! scratch = enter_scratch_folder ();
%! [statements, d] = mixed_workload (6);
%! names = {};
%! for statement = statements.'
%!   for is_lasting = [false, true]
%!     evalc ("names = [names, fail_each_call(statement{1}, d, is_lasting)];");
%!   endfor
%! endfor
%! assert (numel (names) > 1000);
%! assert (all (ismember ({"allocate", "malloc", "copy", "launch", "wait_for_stream"}, names)));
