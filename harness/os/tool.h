/* FORWARDING */
#include "os/subprocess.h"
