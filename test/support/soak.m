## Run a mixed workload for SECONDS, whose answers must not change.  It must end with the memory that
## it had after a tenth of that time.  The figures are this process's own, so it can share a card.

function soak (seconds)

  watch_library ();
  scratch = enter_scratch_folder ();
  [statements, small] = mixed_workload (6);
  [~, large] = mixed_workload (merge (is_testing_card (), 1000, 100));
  ## Ways to go wrong, and things that are made and dropped.
  statements = [statements; {
    "try, gpuArray.zeros (2^50, 1); end"
    "try, d.a(0); end"
    "try, gather (sqrt (-d.a)); end"
    "try, square_gpu_array (d.a); end"
    "y = gpu_kernel ('__global__ void f (int *x) { *x = 1; }') (0);"
    "save ('-binary', 'saved', 'z'); y = load ('saved').z;"
    "y = expm (d.a(1:3, 1:3) / 1e4);"
    "for n = 3 .^ (0:9), y = gather (sum (gpuArray (1:n) + [1; 2])); end"}];

  write_workload (statements);

  start = tic ();
  inputs = {small, large};
  right = cellfun (@(d) run_workload (d), inputs, "UniformOutput", false);
  ## On a busy machine, kernels would otherwise still be arriving after the first measurement.
  route = with_setting ("route", "compiled");
  for k = [1, 2, 1, 2]
    run_workload (inputs{k});
  endfor
  clear route;
  measure (start, 0);  # so that its own code is loaded
  [rounds, early] = deal (0, []);
  do
    for k = 1:2
      assert_same (run_workload (inputs{k}), right{k}, 0);
    endfor
    rounds++;
    if (isempty (early) && toc (start) >= seconds / 10 && rounds >= 3)
      early = measure (start, rounds);
    endif
  until (! isempty (early) && toc (start) >= seconds && rounds >= 2 * early.rounds)
  late = measure (start, rounds);

  printf ("%s, %d statements in each round\n", gpuDevice ().Name, 2 * numel (statements));
  for [value, name] = early
    printf ("%-28s %14.0f %14.0f\n", name, value, late.(name));
  endfor
  ## The C library's heap settles within a few pages of where it was.
  allowed = struct ("live_device_bytes", 0, "device_bytes_from_driver", 0, "library_host_blocks", 0,
                    "heap_bytes", 2^18, "resident_bytes", 2^23, "open_files", 0, "threads", 0,
                    "device_bytes_by_nvidia_smi", 0);
  for [growth, name] = allowed
    assert (! (late.(name) > early.(name) + growth), "soak: %s grew", name);
  endfor

endfunction

## In a file, because each call of Octave 10's eval loses about 240 bytes.
function write_workload (statements)
  steps = strcat ({"[y, z] = deal ([], d.a);\n"}, statements, {"\nresults(:, end+1) = {gather(y); gather(z)};"});
  write_lines ("run_workload.m", "function results = run_workload (d)", "results = cell (2, 0);", steps{:}, "endfunction");
  rehash ();
endfunction

function figures = measure (start, rounds)
  wait (gpuDevice ());
  figures = struct ("seconds", toc (start), "rounds", rounds);
  pool = __gpu_device__ ("soak", "memory");
  [figures.live_device_bytes, figures.pooled_device_bytes] = deal (pool.live_bytes, pool.cached_bytes);
  __failures__ ("trim");
  [figures.library_host_blocks, figures.device_bytes_from_driver, figures.heap_bytes] = __failures__ ("held");
  figures.resident_bytes = memory ().ram_used_octave;
  figures.open_files = numel (readdir ("/proc/self/fd"));
  figures.threads = numel (readdir ("/proc/self/task")) - 2;
  ## NaN where the driver does not list this process, as in many containers.
  [~, listed] = system ("nvidia-smi --query-compute-apps=pid,used_memory --format=csv,noheader 2>&1");
  mebibytes = regexp (listed, sprintf ('^%d, (\\d+)', getpid ()), "tokens", "once", "lineanchors");
  figures.device_bytes_by_nvidia_smi = 2^20 * str2double ([mebibytes, {""}]{1});
endfunction
