# ---- time.gp ----
# Draws time against one parameter, or its ratio to the baseline's time if `baseline` is set. The data has a block for
# each strategy. Column 1 is the slot on the x axis, column 3 the median, and columns 4 and 5 its confidence interval.

eval forget; eval scan(5)
note = intervals_note(high).modelled_note.gaps
eval scan(3); eval scan(4)
if (high <= 0) { eval no_data('no cell has a time') }

eval footnote
left = 5.2 * em
base = bottom + line + tics_height(right - left)
room = (top - base) / (1.6 * em)
eval place_panel(left, right, base, top)
eval x_axis(right - left)
eval exists('baseline') ? ratio_axis(room) : axis('y', 'log', room)
y_text = (exists('baseline') ? 'times as long' : 'ns per operation').scale_text('y', y_scale)
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', em, (base + top) / 2)

bound(c) = valid(c) ? column(c) : column(3)
eval apply_settings
plot for [i = 1:strategies] data index i - 1 using (point($1, i)):3:(bound(4)):(bound(5)) \
    with yerrorlines linetype i title shown_name(i)
