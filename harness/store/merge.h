/* FORWARDING */
#include "store/record.h"
