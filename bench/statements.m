## Single statements, each with a wait.  BENCH_SET names a folder of sets/ (default: everyday).
## In it setup.m and setup.py make the data, and each line of cases.txt after the first is
## "name | Octave | CuPy | PyTorch", with - for a port that does not exist.
## Kept counts, ranges and factors are dropped between runs, but not accumarray's index.
## A trip to the host is timed like any other work, so that it counts in the mean.

bench_set = fullfile (fileparts (mfilename ("fullpath")), "sets",
                      merge (isempty (getenv ("BENCH_SET")), "everyday", getenv ("BENCH_SET")));
source (fullfile (bench_set, "setup.m"));
__cuda__ ("wait");
bench_data = [who(); {"bench_*"}];
for bench_line = strsplit (strtrim (fileread (fullfile (bench_set, "cases.txt"))), "\n")(2:end)
  bench_fields = strtrim (strsplit (bench_line{1}, " | "));
  bench_loop = ["bench_start = tic (); for bench_run = 1:bench_runs, ", bench_fields{2}, ...
                " __cuda__ ('wait_and_forget'); end; bench_times(end+1) = toc (bench_start) / bench_runs;"];
  clear ("-exclusive", bench_data{:});
  [bench_runs, bench_times] = deal (1, []);
  try
    eval (bench_loop);
    eval (bench_loop);
    bench_runs = max (1, min (100, floor (0.02 / bench_times(2))));
    for bench_batch = 1:1 + 2 * (bench_times(2) < 0.3)
      eval (bench_loop);
    endfor
    record (bench_fields{1}, min (bench_times(3:end)));
  catch bench_failure
    printf ("failed\t%s\tpackage\n%s\n", bench_fields{1}, bench_failure.message);
  end_try_catch
endfor
