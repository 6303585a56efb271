/* FORWARDING */
#include "analysis/comparison.h"
