/* FORWARDING */
#include "analysis/ranking.h"
