# ---- series.gp ----
# Draws a series of points that a workload reported. The data has a block of x and y for each strategy.

note = modelled_note.gaps
eval footnote
left = 4.8 * em; right = right - em / 2
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)

eval forget; eval scan(1)
x_scale = scale_of('x', 'linear')
eval axis_between('x', x_scale, x_scale eq 'log' ? log_low(0) : 0., max(high, x_scale eq 'log' ? 2 * log_low(0) : 1.), \
                  (right - left) / (4 * em))
is_row_shown(unused) = within('x', column(1))

array length[strategies]
flattest = 1e300
do for [i = 1:strategies] {
    eval forget
    stats [*:*][*:*] data index i - 1 using (valid(2) ? see($2) : 0) nooutput
    length[i] = STATS_records
    if (high >= 0) { flattest = min(flattest, high) }
}
# The y axis is linear, unless one strategy's values are over 30 times another's and would flatten it against zero.
eval forget; eval scan(2)
eval axis('y', high > 30 * max(flattest, 1) ? 'log1p' : 'linear', (top - base) / (1.8 * em))
x_text = x_title.scale_text('x', x_scale)
y_text = y_title.scale_text('y', y_scale)
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', em, (base + top) / 2)

# Each strategy's markers fall on different points, so that equal curves can be told apart.
stride(i) = max(1, length[i] / 6)
eval apply_settings
plot for [i = 1:strategies] data index i - 1 using 1:(plottable($2)) with lines linetype i, \
     for [i = 1:strategies] data index i - 1 every stride(i)::(stride(i) * (i - 1) / strategies) \
         using 1:(plottable($2)) with points linetype i, \
     for [i = 1:strategies] keyentry with linespoints linetype i title shown_name(i)
