/* The library headers that nearly every file of the harness includes. The build precompiles them, since
 * parsing them takes longer than compiling most files. Each file must still include what it uses. */
#include <math.h>

#include <glib.h>
#include <jansson.h>
