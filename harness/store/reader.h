/* FORWARDING */
#include "store/folder.h"
