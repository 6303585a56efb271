# ---- memory.gp ----
# Draws three panels against one parameter: bytes allocated per operation, allocations per operation, and bytes
# retained. The data has a block for each strategy, and column 1 is the slot on the x axis.

# `source` lists the columns to draw. Columns 9 to 11 hold the peak heap, bytes copied and atomic operations.
array source[3] = [6, 7, 8]
array quantity[3] = ['bytes', 'allocs', 'retained']
array unit[3] = ['per op', 'per op', 'bytes']
panels = |source|

linear_up_to = 20
eval forget
do for [p = 1:panels] { eval scan(source[p]) }
widest_scale = scale_of('y', high > linear_up_to ? 'log1p' : 'linear')
note = modelled_note.(widest_scale eq 'log1p' ? 'Axes past 20 are log(1+y). ' \
                      : widest_scale eq 'log' ? 'Log scales, which leave out zeros. ' : '').gaps
eval footnote

# The panels are stacked, unless that would make them too flat and their tic labels fit side by side.
stacked = (top - bottom - 3 * em) / panels > 6.5 * em \
       || (even && right / panels - 4.3 * em < 1.1 * em * (slots_across + 0.45))
gutter = stacked ? 5.6 * em : 4.3 * em
across = stacked ? right - gutter : right / panels - gutter
base = bottom + line + tics_height(across)
pitch = (top - base + em) / panels
eval x_caption('x_text', (gutter + right) / 2, bottom + 0.6 * line)

set multiplot
do for [p = 1:panels] {
    left = gutter + (stacked ? 0 : (p - 1) * (across + gutter))
    upper = stacked ? top - (p - 1) * pitch : top
    lower = stacked ? upper - pitch + em : base
    other_quantity = p > 1 ? 'y' : ''
    eval forget; eval scan(source[p])
    if (high < 0) { eval no_data('not known') } else { high = max(high, 1) }
    room = (upper - lower) / (1.35 * em)
    eval place_panel(left, left + across, lower, upper)
    eval x_axis(across)
    eval high > linear_up_to ? axis('y', 'log1p', room) : axis('y', 'linear', min(room, 4))
    if (stacked && p < panels) { eval no_tics('x') }
    y_text = quantity[p].(stacked ? "\n" : ' ').unit[p]
    eval y_caption('y_text', stacked ? em : left - gutter + 1.1 * em, (lower + upper) / 2)
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 using (point($1, i)):(plottable(column(source[p]))) \
        with linespoints linetype i title shown_name(i)
    eval next_panel
}
unset multiplot
