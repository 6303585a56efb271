/* FORWARDING */
#include "program/build.h"
