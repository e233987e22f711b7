## The Octave examples of the README and of every page run, in a folder that has the project's examples.
## The tutorial, whose output is checked too, has a test of its own, and test/packaging covers pkg.
## Not under compute-sanitizer: only one tool can watch the card at a time.

%!function run_page (code_)
%!  scratch_ = enter_scratch_folder ();
%!  copyfile (project_file ("examples"), ".");
%!  evalc (regexprep (code_, '^pkg [^\n]*', "", "lineanchors"));
%!endfunction

%!test
%! pages = setdiff ([{"../README.md"}; readdir(project_file ("doc"))], "tutorial.md");
%! count = 0;
%! for page = pages(endsWith (pages, ".md")).'
%!   blocks = [cell(0, 2); code_blocks(page{1})];
%!   examples = blocks(strcmp (blocks(:, 1), "octave"), 2);
%!   try
%!     run_page (["", examples{:}]);
%!   catch problem
%!     error ("%s: %s", page{1}, problem.message);
%!   end_try_catch
%!   count += numel (examples);
%! endfor
%! assert (count >= 12);
