/* FORWARDING */
#include "report/figure/figure.h"
