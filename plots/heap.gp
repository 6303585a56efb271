# ---- heap.gp ----
# Draws bytes of memory against one parameter, and below that their ratio to the baseline's. The data has a block for
# each strategy. Column 1 is the slot on the x axis, and column 3 the bytes. If `shows_live` is set, column 4 has the
# bytes without garbage.

eval forget; eval scan(3); if (shows_live) { eval scan(4) }
bytes_scale = scale_of('y', low <= 0 ? 'log1p' : 'log')
note = modelled_note.(bytes_scale eq 'log' ? 'Log scales. ' \
                      : bytes_scale eq 'log1p' ? 'Bytes are on a log(1+y) scale. ' : '') \
    .(shows_live ? 'Small markers: live bytes, without garbage. ' : '').(ratio_column > 4 ? live_note : '').gaps
eval footnote
left = 5.2 * em
base = bottom + line + tics_height(right - left)
pitch = (top - base + em) / 2
array quantity[2] = [y_title, 'relative to '.shorten(baseline, 14)]
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)

set multiplot
do for [p = 1:2] {
    upper = top - (p - 1) * pitch; lower = upper - pitch + em
    room = (upper - lower) / (1.5 * em)
    if (p == 2) { other_quantity = 'y'; eval forget; eval scan(ratio_column) }
    if (high < 0) { eval no_data('not known') }
    eval place_panel(left, right, lower, upper)
    eval x_axis(right - left)
    eval p == 2 ? ratio_axis(room) : axis('y', bytes_scale, room)
    if (p == 1) { eval no_tics('x') }
    eval y_caption('quantity[p]', em, (lower + upper) / 2)
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 using (point($1, i)):(plottable(column(p == 1 ? 3 : ratio_column))) \
             with linespoints linetype i title shown_name(i), \
         for [i = 1:(shows_live && p == 1 ? strategies : 0)] data index i - 1 \
             using (point($1, i)):($4 < $3 ? plottable($4) : NaN) \
             with linespoints linetype i dashtype (5, 7) pointsize 0.6 * marker_unit
    eval next_panel
}
unset multiplot
