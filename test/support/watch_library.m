## Make __failures__ callable, from the build folder that the tests start in.  It closes the device.

function watch_library ()
  addpath (fullfile (pwd (), "test", "stress"));
  __failures__ ("end");
endfunction
