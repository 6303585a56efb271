/* FORWARDING */
#include "plan/plan.h"
