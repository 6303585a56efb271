/* FORWARDING */
#include "plan/experiment.h"
