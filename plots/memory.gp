# ---- memory.gp ----
# Draws three panels against one parameter: bytes allocated per operation, allocations per operation, and bytes
# retained. The data has a block for each strategy, and column 1 is the slot on the x axis.

# `source` lists the columns to draw. Columns 9 to 11 hold the peak heap, bytes copied and atomic operations.
array source[3] = [6, 7, 8]
array quantity[3] = ['bytes', 'allocs', 'retained']
array unit[3] = ['per op', 'per op', 'bytes']
panels = |source|

linear_up_to = 20
array highest[panels]; tallest = -1
do for [p = 1:panels] { eval forget; eval scan(source[p]); highest[p] = high; tallest = max(tallest, high) }
note = modelled_note.(tallest > linear_up_to ? 'Axes past 20 are log(1+y). ' : '').gaps
eval footnote

# The panels are stacked, unless that would make them too flat and their tic labels fit side by side.
stacked = (top - bottom - 3 * em) / panels > 6.5 * em \
       || (even && right / panels - 4.3 * em < 1.1 * em * x_end)
gutter = stacked ? 5.6 * em : 4.3 * em
across = stacked ? right - gutter : right / panels - gutter
base = bottom + line + tics_height(across)
pitch = (top - base + em) / panels
eval x_caption('x_text', (gutter + right) / 2, bottom + 0.6 * line)

# Converts a value to its y coordinate in the current panel.
lift(v) = high > linear_up_to ? log1p(v) : v

set multiplot
do for [p = 1:panels] {
    left = gutter + (stacked ? 0 : (p - 1) * (across + gutter))
    upper = stacked ? top - (p - 1) * pitch : top
    lower = stacked ? upper - pitch + em : base
    high = highest[p]
    if (high < 0) { eval no_data('not known') }
    room = (upper - lower) / (1.35 * em)
    eval high > linear_up_to ? log1p_axis('y', high, room) : from_zero('y', max(high, 1), min(room, 4))
    eval panel(left, left + across, lower, upper)
    eval x_tics(across); eval divider
    if (stacked && p < panels) { eval no_tics('x') }
    if (stacked) {
        eval y_caption('quantity[p]', em, (lower + upper) / 2)
        eval y_caption('unit[p]', em + line, (lower + upper) / 2)
    } else {
        eval y_caption('quantity[p]." ".unit[p]', left - gutter + 1.1 * em, (lower + upper) / 2)
    }
    plot for [i = 1:strategies] data index i - 1 using (point($1, i)):(lift(column(source[p]))) \
        with linespoints linestyle i linewidth thickness(i) pointsize marker_size(across, i)
    eval next_panel
}
unset multiplot
