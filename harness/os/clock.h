/* FORWARDING */
#include "os/counters.h"
