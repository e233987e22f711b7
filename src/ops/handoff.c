#include "ops/handoff.h"

ocu_handoff *ocu_offered_handoff;
