## Set the package's switch NAME, "route" or "rules", to VALUE until RESTORE is cleared.

function restore = with_setting (name, value)
  before = __cuda__ (name, value);
  restore = onCleanup (@() __cuda__ (name, before));
endfunction
