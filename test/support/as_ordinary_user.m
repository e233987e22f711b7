## Words that go before a command, so that file permissions bind it even under root.

function prefix = as_ordinary_user ()
  prefix = merge (geteuid () == 0, "setpriv --bounding-set=-dac_override --inh-caps=-dac_override", "");
endfunction
