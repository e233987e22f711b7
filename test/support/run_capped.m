## Run LINES in a new Octave that is killed after SECONDS of processor time, and return what it
## printed.  Its resident memory may grow by at most BYTES once the device is open.  A limit on
## addresses would not do, since CUDA reserves terabytes of them.

function text = run_capped (seconds, bytes, varargin)
  scratch = enter_scratch_folder ();
  write_lines ("capped.m",
    'peak = @() 1024 * str2double (regexp (fileread ("/proc/self/status"), ''VmHWM:\s*(\d+)'', "tokens"){1});',
    "gather (gpuArray (1:2) + 1); peak_at_start = peak ();", varargin{:},
    sprintf ('assert (peak () - peak_at_start <= %d, "it grew by %%d bytes", peak () - peak_at_start);', bytes));
  [status, text] = system (sprintf ('ulimit -t %d; "$TEST_OCTAVE" capped.m 2>&1', seconds));
  assert (status == 0, "status %d: %s", status, text);
endfunction
