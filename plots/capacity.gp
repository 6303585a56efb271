# ---- capacity.gp ----
# Draws a growing string's capacity against its length, and the share of that capacity which is unused (waste). The data
# has a block for each strategy, with the length in column 1 and the capacity in column 2.

waste(length, capacity) = capacity > 0 ? 100. * (capacity - length) / capacity : 0
eval forget; eval scan(1)
shortest = real(min(least, max(high, 1))); longest = max(high, 2. * shortest)

note = 'Dashed: capacity equal to length. Each lane of waste runs from 0 to 100%. '.modelled_note.gaps
eval footnote
stacked = height > width
gutter = 4.4 * em
across = stacked ? right - gutter : right / 2 - gutter
base = bottom + line + 1.9 * em
split = base + 0.58 * (top - base)
x_text = x_title.scale_text('x', scale_of('x', 'log'))
x_axis = 'is_row_shown(unused) = 1; eval forget; eval scan(1); \
    eval axis_between("x", scale_of("x", "log"), shortest, longest, across / (3.4 * em))'

set multiplot
lower = stacked ? split + em : base
eval place_panel(gutter, gutter + across, lower, top)
eval x_axis
is_row_shown(unused) = within('x', column(1))
eval forget; eval scan(2)
least = max(x_from, shortest); high = max(high, min(x_to, longest))
eval axis('y', 'log', (top - lower) / (1.8 * em))
eval y_caption('"capacity (bytes)"', 1.1 * em, (lower + top) / 2)
if (!stacked) { eval x_caption('x_text', gutter + across / 2, bottom + 0.6 * line) }
eval set_strokes('1.1 + 1.6 * bulk(i)', 'marker_unit')
eval apply_settings
plot x with lines linetype black dashtype 2 linecolor rgb muted, \
     for [i = 1:strategies] data index i - 1 using 1:2 with steps linetype i title shown_name(i)
eval next_panel

# The curves of waste are saw teeth, which are unreadable if they overlap. Each strategy gets its own horizontal lane.
left = stacked ? gutter : 2 * gutter + across
upper = stacked ? split - em : top
lane(i, percent) = strategies - i + percent / 100.
eval place_panel(left, left + across, base, upper)
eval x_axis
other_quantity = 'y'
eval fixed_axis('y', 0, strategies, 'it has a lane for each strategy')
set for [i = 1:strategies] ytics add ('0' lane(i, 0))
if ((upper - base) / strategies > 2.2 * em) { set for [i = 1:strategies] ytics add ('50' lane(i, 50)) }
set for [i = 1:strategies] label shown_name(i) right at graph 0.99, first lane(i, 76) front \
    font small_font textcolor rgb ink
eval y_caption('"waste (% of capacity)"', left - 3 * em, (base + upper) / 2)
eval x_caption('x_text', left + across / 2, bottom + 0.6 * line)
eval apply_settings
plot for [i = 1:strategies] data index i - 1 using 1:(lane(i, waste($1, $2))):(lane(i, 0)) \
         with filledcurves linetype i fillstyle transparent solid 0.3 noborder, \
     for [i = 1:strategies] data index i - 1 using 1:(lane(i, waste($1, $2))) \
         with lines linetype i linewidth 1 dashtype solid
unset multiplot
