/* FORWARDING */
#include "report/model/wording.h"
