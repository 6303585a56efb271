/* FORWARDING */
#include "toolchain/strategies.h"
