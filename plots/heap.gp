# ---- heap.gp ----
# Draws bytes of memory against one parameter, and below that their ratio to the baseline's. The data has a block for
# each strategy. Column 1 is the slot on the x axis, column 3 the bytes, and column 4 the ratio.

eval forget; eval scan(3)
has_zero = low <= 0
note = modelled_note.(has_zero ? 'Bytes are on a log(1+y) scale. ' : 'Log scales. ').gaps
eval footnote
left = 5.2 * em
base = bottom + line + tics_height(right - left)
pitch = (top - base + em) / 2
array caption[2] = [y_title, 'relative to '.shorten(baseline, 14)]
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
# Converts a value to its y coordinate in panel p.
lift(v) = p == 1 && has_zero ? log1p(v) : v > 0 ? log10(v) : NaN

set multiplot
do for [p = 1:2] {
    upper = top - (p - 1) * pitch; lower = upper - pitch + em
    room = (upper - lower) / (1.5 * em)
    if (p == 2) { eval forget; eval scan(4) }
    if (high < 0) { eval no_data('not known') }
    if (high <= 0) { least = 1.; high = 1. }
    eval p == 2 ? ratio_axis(least, high, room) : has_zero ? log1p_axis('y', high, room) : log_axis('y', least, high, room)
    eval panel(left, right, lower, upper)
    eval x_tics(right - left); eval divider
    if (p == 1) { eval no_tics('x') }
    eval y_caption('caption[p]', em, (lower + upper) / 2)
    plot for [i = 1:strategies] data index i - 1 using (point($1, i)):(lift(column(2 + p))) \
        with linespoints linestyle i linewidth thickness(i) pointsize marker_size(right - left, i)
    eval next_panel
}
unset multiplot
