/* FORWARDING */
#include "input/source.h"
