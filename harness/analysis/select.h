/* FORWARDING */
#include "analysis/partition.h"
