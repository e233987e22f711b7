#include "mex/user_call.h"

ocu_user_call *ocu_current_user_call;
