/* Made-up results that call for every kind of figure. */
#ifndef SL_SHOWCASE_H
#define SL_SHOWCASE_H

#include "base/model.h"

/* Text with every character that gnuplot, a shell, a file system or HTML might interpret. */
#define SL_AWKWARD_TEXT "''a`touch ran`\"; @x_1 %s%n <b id=\"injected\">&#x0;\\U+0041 ../é\n{{name}}\\"

enum { SL_SHOWCASE_STRATEGIES = 10 };

/* Returns results for the first `strategies` of ten strategies. The tenth is a plugin named SL_AWKWARD_TEXT.
 * The input always has that name too. */
sl_results *sl_showcase(guint strategies);

#endif
