## -*- texinfo -*-
## @deftypefn {} {} mexcuda [@var{options}] @var{file} @dots{}
## Build a mex function from CUDA, C and C++ sources, objects and libraries.
##
## Files written for MATLAB's @code{mexcuda} build unchanged.  Names may hold
## wildcards.  The function takes the first file's name, and is built for the
## current device: the card, or the emulator.  Unchanged sources are not
## compiled again.
##
## @table @code
## @item -I@var{dir} -D@var{name} -U@var{name} -L@var{dir} -l@var{name}
## As for a compiler.  NVIDIA's libraries are linked without being named.
## @item -output @var{name}
## @itemx -outdir @var{dir}
## Name the result, and its folder.
## @item -c -ptx
## Make objects, or PTX for @code{parallel.gpu.CUDAKernel}.
## @item -g -G -O
## Debug host code, debug device code, optimize even with @code{-g}.
## @item -v -n -silent
## Show the commands, only show them, show nothing but errors.
## @item -dynamic
## Let kernels launch kernels, and call device functions in other files.
## @item -largeArrayDims -compatibleArrayDims
## Make @code{mwSize} a @code{size_t} (the default), or an @code{int}.
## @item -R2017b -R2018a
## Keep complex host arrays in two parts (the default), or interleaved.
## @item -gpu -emu -check
## Build for the card, for the emulator, or for the emulator with its checks.
## @item -host
## Build C and C++ with no CUDA in it.  The function then opens no device.
## @item -f @var{file}
## Use the folders, macros, libraries and architectures of an options file.
## @item @@@var{file}
## Read more arguments from @var{file}.
## @item NVCCFLAGS= CXXFLAGS= CFLAGS= LDFLAGS= LINKLIBS=
## Add flags.  @code{$@var{name}} is such a variable, or one of the environment.
## @end table
##
## Other options, such as @code{-arch}, @code{-gencode} and @code{-Xcompiler},
## are nvcc's.
##
## @example
## mexcuda square.cu -DBLOCK=256 --use_fast_math
## @end example
## @seealso{gpu_kernel, setup_cuda_mex, gpu_doctor, mex}
## @end deftypefn

function mexcuda (varargin)

  if (nargin == 0)
    print_usage ();
  elseif (strcmp (varargin{1}, "-setup"))
    setup_cuda_mex ();
    return;
  endif

  build = choose_target (mexcuda_options (varargin));
  products = name_products (build);
  build.environment = describe_environment ();
  build.cache = __gpu_device__ ("mexcuda", "cache", "mex");
  stamp = [build.cache, hash("md5", [describe(build), products{:}]), ".stamp"];

  is_current = ! (build.dry_run || isempty (build.cache)) && mexcuda_stamp ("check", stamp);
  if (! is_current)
    build.scratch = make_scratch ();
    cleanup = onCleanup (@() remove_folder (build.scratch));
    if (isempty (build.cache))
      build.cache = [build.scratch, "/"];
      stamp = [build.cache, "stamp"];
    endif
    [files, digests] = mexcuda_build (build, products);
    if (build.dry_run)
      return;
    endif
    mexcuda_stamp ("write", stamp, [files, products], [digests, mexcuda_stamp("digest", products)]);
    __gpu_device__ ("mexcuda", "trim", "mex");
  endif

  [~, names, suffixes] = cellfun (@fileparts, products, "UniformOutput", false);
  if (strcmp (build.product, "mex") && ! is_current)
    clear ("-functions", names{1});
    rehash ();
  endif
  report (build, strjoin (strcat (names, suffixes), ", "), is_current);

endfunction

function build = choose_target (build)
  if (isempty (build.target))
    has_card = strcmp (__gpu_device__ ("mexcuda", "driver"), "cuda");
    build.target = merge (has_card || any (is_cuda_object (build.files, "card")), "card", "emulator");
  endif
  build.card = [];
  if (strcmp (build.target, "card") && ! isempty (cards = __gpu_device__ ("mexcuda", "cards").list))
    card = cards{min (max (__gpu_device__ ("mexcuda", "index"), 1), end)};
    build.card = 10 * card.major + card.minor;
  endif
endfunction

function products = name_products (build)
  suffix = struct ("mex", ".mex", "object", ".o", "ptx", ".ptx").(build.product);
  files = build.files(1);
  if (! strcmp (build.product, "mex"))
    files = build.files;
    kinds = [{"cu"}, only_if(strcmp (build.product, "object"), "c", "c++")];
    if (any (unfit = ! is_kind (files, kinds{:})))
      error ("cuda:invalid-input", "mexcuda: a %s file cannot be made from '%s'", suffix,
             files(unfit){1});
    endif
  endif
  [~, names] = cellfun (@fileparts, files, "UniformOutput", false);
  folder = pwd ();
  if (! isempty (build.output))
    [folder, name, given_suffix] = fileparts (make_absolute_filename (build.output));
    names(:) = {regexprep([name, given_suffix], '\.(mex\w*|o|obj|ptx)$', "")};
  endif
  if (! isempty (build.outdir))
    folder = build.outdir;
  endif
  if (numel (unique (names)) < numel (names))
    error ("cuda:invalid-input", "mexcuda: two sources would be written to the same %s file", suffix);
  endif
  products = cellfun (@(name) [folder, "/", name, suffix], names, "UniformOutput", false);
endfunction

## What decides which tools and headers are used, known without running any of them.
function text = describe_environment ()
  names = {"CUDA_HOME", "CUDA_PATH", "MW_NVCC_PATH", "PATH", "CPATH", "LIBRARY_PATH", ...
           "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
  package = __gpu_device__ ("mexcuda", "build");
  library = stat ([package.folder, "/liboctave_cuda.so"]);
  text = [describe(package), describe(user_settings ()), sprintf("%d", library.mtime), ...
          sprintf("%s\n", cellfun (@getenv, names, "UniformOutput", false){:})];
endfunction

function text = describe (fields)
  text = "";
  for [value, name] = fields
    if (iscell (value))
      text = [text, name, sprintf(" %s\n", value{:})];
    elseif (! any (strcmp (name, {"verbose", "silent"})))
      text = [text, name, sprintf(merge (ischar (value), " %s\n", " %d\n"), value)];
    endif
  endfor
endfunction

## nvcc cannot work in a folder whose name means something to a shell.
function folder = make_scratch ()
  base = merge (any (regexp (tempdir (), '^/[\w/.+-]*$')), tempdir (), "/tmp");
  [status, folder] = system (["mktemp -d ", base, "/mexcuda-XXXXXX"]);
  if (status != 0)
    error ("cuda:file", "mexcuda: cannot make a folder in %s; check TMPDIR", base);
  endif
  folder = strtrim (folder);
endfunction

function remove_folder (folder)
  confirm_recursive_rmdir (false, "local");
  [~] = rmdir (folder, "s");
endfunction

function report (build, names, is_current)
  text = sprintf (merge (is_current, "%s is up to date", "built %s"), names);
  if (strcmp (build.target, "emulator") && ! strcmp (build.product, "ptx"))
    text = [text, " for the emulator"];
    if (build.silent && ! isempty (__gpu_device__ ("mexcuda", "cards").list))
      warning ("cuda:emulated-build", "mexcuda: %s, although there is a card", text);
    endif
  endif
  if (! build.silent)
    printf ("mexcuda: %s\n", text);
  endif
endfunction

%!demo
%! ## Write a mex file with a kernel, build it and call it.
%! folder = tempname ();
%! mkdir (folder);
%! source = fullfile (folder, "negated.cu");
%! fid = fopen (source, "w");
%! fprintf (fid, "%s\n", '#include "gpu/mxGPUArray.h"',
%!          "__global__ void negate (double *x) { x[blockIdx.x] *= -1; }",
%!          "void mexFunction (int, mxArray *out[], int, const mxArray *in[]) {",
%!          "  mxGPUArray *x = mxGPUCopyFromMxArray (in[0]);",
%!          "  negate<<<mxGPUGetNumberOfElements (x), 1>>> ((double *) mxGPUGetData (x));",
%!          "  out[0] = mxGPUCreateMxArrayOnGPU (x);",
%!          "  mxGPUDestroyGPUArray (x);",
%!          "}");
%! fclose (fid);
%! mexcuda (source, "-outdir", folder);
%! addpath (folder);
%! y = gather (negated (gpuArray (1:4)))
%! rmpath (folder);
%! delete (source, fullfile (folder, "negated.mex"));
%! rmdir (folder);

%!test
%! folder = tempname ();
%! mkdir (folder);
%! source = fullfile (folder, "mexcuda_bist.cu");
%! fid = fopen (source, "w");
%! fputs (fid, strjoin ({
%!   '#include "gpu/mxGPUArray.h"'
%!   '__global__ void add (double *x) { x[threadIdx.x] += STEP; }'
%!   'void mexFunction (int, mxArray *out[], int, const mxArray *in[]) {'
%!   '  mxGPUArray *x = mxGPUCopyFromMxArray (in[0]);'
%!   '  add<<<1, mxGPUGetNumberOfElements (x)>>> ((double *) mxGPUGetData (x));'
%!   '  out[0] = mxGPUCreateMxArrayOnGPU (x);'
%!   '  mxGPUDestroyGPUArray (x);'
%!   '}'}, "\n"));
%! fclose (fid);
%! addpath (folder);
%! unwind_protect
%!   mexcuda ("-silent", "-DSTEP=10", "-outdir", folder, source);
%!   assert (gather (mexcuda_bist (gpuArray (1:3))), 11:13);
%! unwind_protect_cleanup
%!   rmpath (folder);
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect

%!error <mexcuda: there is no file 'absent.cu'> mexcuda absent.cu
%!error <mexcuda: no file to build was given> mexcuda -v
%!error <mexcuda: -output needs a value> mexcuda -output
%!error <each argument must be one line> mexcuda (3)
