/* FORWARDING */
#include "input/trace.h"
