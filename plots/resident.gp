# ---- resident.gp ----
# Draws live and resident memory over time, in a panel for each allocator. The data has a block for each strategy.
# Column 1 is the panel, column 2 the position in time, column 3 the live bytes, and column 4 the resident bytes.

note = 'Thick: resident. Thin and dashed: live. Both count a handle only while it holds a string. ' \
    .(modelled_note ne '' ? '* A model, on its own heap whatever the allocator. ' : '').gaps
eval footnote
panels = |allocator|
stacked = height > width
left = 5.4 * em; right = right - em / 2
base = bottom + line + 1.9 * em
pitch = stacked ? (top - base) / panels : (right - left + 2.8 * em) / panels
eval x_caption('x_title', (left + right) / 2, bottom + 0.6 * line)
y_text = 'bytes'
eval y_caption('y_text', em, (base + top) / 2)

# Each strategy's markers fall on different points, so that equal curves can be told apart.
stats [*:*][*:*] data index 0 using 1 nooutput
stride = max(1, STATS_records / panels / 5)
eval set_strokes('2', 'marker_unit')
set multiplot
do for [p = 1:panels] {
    from = left + (stacked ? 0 : (p - 1) * pitch); to = stacked ? right : from + pitch - 2.8 * em
    upper = top - (stacked ? (p - 1) * pitch : 0) - line; lower = stacked ? upper + line - pitch + em / 2 : base
    eval place_panel(from, to, lower, upper)
    set label shorten(allocator[p], 18) font bold_font textcolor rgb ink at screen sx(from), sy(upper + line / 2)
    # Every panel has the same axes, so that the allocators can be compared by eye.
    is_row_shown(unused) = 1
    eval forget; eval scan(2)
    x_scale = scale_of('x', 'linear')
    eval axis_between('x', x_scale, x_scale eq 'log' ? log_low(0) : 0., max(high, 2 * log_low(0)), \
                      (to - from) / (4 * em))
    is_row_shown(unused) = within('x', column(2))
    eval forget; eval scan(3); eval scan(4)
    eval axis('y', 'linear', (upper - lower) / (1.8 * em))
    if (stacked && p < panels) { eval no_tics('x') }
    if (!stacked && p > 1) { set ytics textcolor rgb '#ff000000' }
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 using ($1 == p ? $2 : NaN):(plottable($3)) \
             with lines linetype i linewidth 1.2 dashtype (5, 7), \
         for [i = 1:strategies] data index i - 1 using ($1 == p ? $2 : NaN):(plottable($4)) with lines linetype i, \
         for [i = 1:strategies] data index i - 1 every stride::(stride * (i - 1) / strategies) \
             using ($1 == p ? $2 : NaN):(plottable($4)) with points linetype i, \
         for [i = 1:strategies] keyentry with linespoints linetype i title shown_name(i)
    eval next_panel
}
unset multiplot
