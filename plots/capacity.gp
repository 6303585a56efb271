# ---- capacity.gp ----
# Draws a growing string's capacity against its length, and the share of that capacity which is unused (waste). The data
# has a block for each strategy, with the length in column 1 and the capacity in column 2.

waste(length, capacity) = capacity > 0 ? 100. * (capacity - length) / capacity : 0
eval forget; eval scan(1)
shortest = real(min(least, max(high, 1))); longest = max(high, 2. * shortest)
eval forget; eval scan(2)
largest = max(high, longest)

note = 'Dashed: capacity equal to length. Each lane of waste runs from 0 to 100%. '.modelled_note.gaps
eval footnote
stacked = height > width
gutter = 4.4 * em
across = stacked ? right - gutter : right / 2 - gutter
base = bottom + line + 1.9 * em
split = base + 0.58 * (top - base)
x_text = x_title.', log scale'
x_axis = log_tics('x', log10(shortest), log10(longest), across / (3.4 * em))

set multiplot
lower = stacked ? split + em : base
eval panel(gutter, gutter + across, lower, top)
eval x_axis
eval log_axis('y', shortest, largest, (top - lower) / (1.8 * em))
eval y_caption('"capacity (bytes)"', 1.1 * em, (lower + top) / 2)
if (!stacked) { eval x_caption('x_text', gutter + across / 2, bottom + 0.6 * line) }
plot x with lines dashtype 2 linecolor rgb muted, \
     for [i = 1:strategies] data index i - 1 using (log10($1)):(log10($2)) \
         with steps linestyle i linewidth 1.1 + 1.6 * (strategies - i) / max(strategies - 1., 1)
eval next_panel

# The curves of waste are saw teeth, which are unreadable if they overlap. Each strategy gets its own horizontal lane.
left = stacked ? gutter : 2 * gutter + across
upper = stacked ? split - em : top
lane(i, percent) = strategies - i + percent / 100.
eval panel(left, left + across, base, upper)
set yrange [0:strategies]
eval no_tics('y')
set for [i = 1:strategies] ytics add ('0' lane(i, 0))
if ((upper - base) / strategies > 2.2 * em) { set for [i = 1:strategies] ytics add ('50' lane(i, 50)) }
set for [i = 1:strategies] label shown_name(i) right at graph 0.99, first lane(i, 76) front \
    font small_font textcolor rgb ink
eval y_caption('"waste (% of capacity)"', left - 3 * em, (base + upper) / 2)
eval x_caption('x_text', left + across / 2, bottom + 0.6 * line)
plot for [i = 1:strategies] data index i - 1 using (log10($1)):(lane(i, waste($1, $2))):(lane(i, 0)) \
         with filledcurves fillcolor rgb colour[i] fillstyle transparent solid 0.3 noborder, \
     for [i = 1:strategies] data index i - 1 using (log10($1)):(lane(i, waste($1, $2))) \
         with lines linecolor rgb colour[i]
unset multiplot
