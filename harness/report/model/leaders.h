/* Words for which strategies (string implementations) lead, by how much, and why. A group is one workload
 * with one set of parameters. An sl_lead holds the leaders of some groups, which no other strategy is shown
 * to beat, and an sl_gap compares two strategies in one group. Text is returned interned. */
#ifndef SL_MODEL_LEADERS_H
#define SL_MODEL_LEADERS_H

#include "analysis/causes.h"
#include "report/model/report.h"
#include "report/model/work.h"

/* "fastest" and "smallest". */
extern const char *const sl_superlatives[SL_CRITERION_COUNT];

/* leaders.c */

/* Names a lead's leaders: "sso", "eager or sso", or for a long list "all but go" or "sso, cow or 5 more". */
const char *sl_name_leaders(const sl_lead *lead);

/* Returns "2.00 to 4.00 times as fast" for time, or "50% to 75% less" for memory. */
const char *sl_describe_margin(sl_criterion criterion, sl_margin margin);

/* Returns "1.50 times as fast as eager (95% interval 1.40 to 1.60)", or "33% less than eager". `ratio` is the
 * result of `other` over that of the sentence's subject. */
const char *sl_describe_ratio(sl_criterion criterion, sl_estimate ratio, const char *other);

/* Returns a winner's margin over the next best, or else words such as "a tie" or "no clear winner, within
 * 9%". */
const char *sl_describe_lead(const sl_lead *lead);

/* Adds a value to the table's last row: the leaders' margin over their rival, or else words for a tie. */
void sl_table_add_lead(sl_table *table, const sl_lead *lead, sl_rival rival);

/* Returns what the reader must know about a lead, such as "go's garbage is left out". May return "". */
const char *sl_lead_note(const sl_lead *lead);

/* Returns a table for one workload's rows of the map: the leaders at each length or on each input, their
 * lead, and why they beat the next best and std::string. */
sl_table *sl_tabulate_leaders(const sl_results *results, const GPtrArray *rows, sl_criterion criterion);

/* causes.c */

/* Returns a sentence or two on the main cause of a gap. Unless `is_named`, it calls the strategy that is
 * ahead "it". */
const char *sl_state_main_cause(const sl_results *results, sl_gap gap, bool is_named);

/* Returns sentences that give the size of a gap, and then the counts behind it or, if no count explains it,
 * compare the two layouts.
 */
const char *sl_explain_gap(const sl_results *results, sl_gap gap);

/* Adds an entry that names the work in which a gap was measured, and explains the gap. */
void sl_add_explanation(sl_node *entries, const sl_results *results, sl_gap gap);

/* recommendations.c and input_answers.c each write a part of the answer, and the explanations that go with it
 * on the page. The first part is about generated strings, and the second about each of the user's inputs. */
sl_report_part sl_add_recommendations, sl_explain_recommendations;
sl_report_part sl_add_input_answers, sl_explain_input_answers;

/* Appends a sentence if the cell's memory was compared without its garbage, and returns whether it was. */
bool sl_append_garbage_note(sl_node *sentence, const sl_cell *cell);

#endif
