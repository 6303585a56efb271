/* FORWARDING */
#include "cli/options.h"
