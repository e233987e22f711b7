## Run the test blocks of FILE, and print the counts in the form that test/run reads.

function run_test_file (file)
  unsetenv ("LD_PRELOAD");      # a sanitizer is not for the compilers
  [passed, total, ~, ~, missing, skipped] = test (file, "quiet", stdout);
  printf ("\ncounts: %d %d %d\n", passed, total - passed, missing + skipped);
endfunction
