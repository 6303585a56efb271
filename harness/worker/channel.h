/* FORWARDING */
#include "worker/worker.h"
