## Every %!demo block runs and shows something.
## Not under compute-sanitizer: only one tool can watch the card at a time.

%!function output_ = run_demo (code_)
%!  output_ = evalc (code_);
%!endfunction

%!test
%! count = 0;
%! for file = glob (project_file ("inst/*.m")).'
%!   [code, starts] = test (file{1}, "grabdemo");
%!   for k = 1:numel (starts) - 1
%!     try
%!       assert (! isempty (run_demo (code(starts(k):starts(k+1)-1))));
%!     catch problem
%!       error ("%s: %s", file{1}, problem.message);
%!     end_try_catch
%!     count++;
%!   endfor
%! endfor
%! assert (count >= 11);
