## -*- texinfo -*-
## @deftypefn  {} {} gpu_profile on
## @deftypefnx {} {} gpu_profile off
## @deftypefnx {} {} gpu_profile resume
## @deftypefnx {} {} gpu_profile clear
## @deftypefnx {} {} gpu_profile report
## @deftypefnx {} {} gpu_profile export @var{file}
## @deftypefnx {} {@var{s} =} gpu_profile ("info")
## @deftypefnx {} {@var{s} =} gpu_profile ("status")
## Record what the GPU does, and which line of Octave code caused it.
##
## The profile holds every kernel and copy, also those of your own mex files,
## and each compilation, wait and fallback to the host.
##
## @table @code
## @item on
## @itemx resume
## Start recording.  As with @code{profile}, @code{on} clears what was recorded
## and @code{resume} keeps it.
## @item off
## @itemx clear
## Stop recording; forget what was recorded.
## @item report
## Print a row for each kind of work on each line, the slowest first.
## @item info
## Return those rows in @code{@var{s}.Summary}, each event in
## @code{@var{s}.Events}, and in @code{@var{s}.LostEvents} how many came after
## the limit of 2^20.  Times are in seconds, and rates in bytes per second.
## @item status
## Return @qcode{"on"} or @qcode{"off"} in @code{@var{s}.ProfilerStatus}.
## @item export
## Write the events as Chrome trace JSON, which Perfetto opens.
## @end table
##
## @example
## @group
## gpu_profile on
## y = gather (gpuArray (1:1e6) .^ 2);
## gpu_profile off
## gpu_profile report
## @end group
## @end example
## @seealso{gpu_range, gputimeit, profile}
## @end deftypefn

function s = gpu_profile (action, file)

  actions = {"on", "off", "resume", "clear", "report", "info", "status", "export"};
  if (nargin < 1)
    print_usage ();
  elseif (! (ischar (action) && any (strcmp (action, actions))))
    error ("cuda:invalid-input", "gpu_profile: the action must be one of %s", strjoin (actions, ", "));
  elseif (! strcmp (action, "export") && nargin > 1)
    error ("cuda:invalid-input", "gpu_profile: only export takes a file");
  elseif (strcmp (action, "export") && ! (nargin > 1 && ischar (file) && isrow (file)))
    error ("cuda:invalid-input", "gpu_profile: export needs a file's name");
  endif

  switch (action)
    case {"on", "resume"}
      if (strcmp (action, "on"))
        __gpu_profile__ ("gpu_profile", "clear");
      endif
      __gpu_profile__ ("gpu_profile", "on");
    case {"off", "clear"}
      __gpu_profile__ ("gpu_profile", action);
    case "status"
      s.ProfilerStatus = merge (__gpu_profile__ ("gpu_profile", "read").is_on, "on", "off");
    case "info"
      s = profile_info ();
    case "report"
      profile_report (profile_info ());
    case "export"
      write_text ("gpu_profile", tilde_expand (file), profile_trace (profile_info ().Events));
  endswitch

endfunction

%!demo
%! ## Three operations make one kernel, between two copies.
%! gpu_profile on
%! y = gather (2 * sin (gpuArray (rand (1e5, 1))) + 1);
%! gpu_profile off
%! gpu_profile report

%!test
%! gpu_profile on
%! assert (gpu_profile ("status").ProfilerStatus, "on");
%! gather (gpu_square (gpuArray (1:100)));
%! gpu_profile off
%! assert (gpu_profile ("status").ProfilerStatus, "off");
%! rows = gpu_profile ("info").Summary;
%! assert (sum ([rows(strcmp ({rows.Kind}, "download")).Bytes]), 800);
%! assert (sum ([rows(strcmp ({rows.Kind}, "kernel")).Count]), 1);

%!test
%! gpu_profile clear
%! gather (gpuArray (1:100));
%! assert (isempty (gpu_profile ("info").Events));
%! assert (evalc ("gpu_profile report"), "Nothing was recorded.\n");

%!error <the action must be one of on, off> gpu_profile start
%!error <export needs a file's name> gpu_profile export
%!error <only export takes a file> gpu_profile on trace.json
%!error <cannot write '/no/such/trace.json'> gpu_profile export /no/such/trace.json
