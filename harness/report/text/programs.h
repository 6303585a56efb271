/* FORWARDING */
#include "report/print.h"
