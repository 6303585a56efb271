# ---- cliff.gp ----
# Draws time and allocations for the lengths on both sides of `edge` bytes, where a strategy's cost jumps. The data has
# a block for each strategy. Column 2 is the length, 3 the time, 4 and 5 its interval, and 7 the allocations.

eval forget; eval scan(5)
note = intervals_note(high).sprintf('Dashed: %d to %d. ', edge, edge + 1).modelled_note.gaps
eval footnote
stacked = height > width
gutter = 4.4 * em
across = stacked ? right - gutter : right / 2 - gutter
base = bottom + line + 1.9 * em
pitch = (top - base + 2.2 * em) / 2
first = real(x_value[1]); last = x_value[|x_value|]
margin = 0.04 * (last - first) + 0.3

set multiplot
do for [p = 1:2] {
    left = gutter + (stacked ? 0 : (p - 1) * (across + gutter))
    upper = stacked ? top - (p - 1) * pitch : top
    lower = stacked ? upper - pitch + 2.2 * em : base
    eval place_panel(left, left + across, lower, upper)
    is_row_shown(unused) = 1
    eval forget; eval scan(2)
    eval axis_between('x', scale_of('x', 'linear'), first - margin, last + margin, across / (3 * em))
    if (!has_range('x')) {
        eval no_tics('x').tics_every('x', x_from, x_to, last - first > 20 ? 8. : last - first > 7 ? 4. : 1.)
    }
    if (within('x', edge + 0.5)) {
        set arrow from edge + 0.5, graph 0 to edge + 0.5, graph 1 nohead back dashtype 2 linecolor rgb muted
    }

    is_row_shown(unused) = within('x', column(2))
    other_quantity = p > 1 ? 'y' : ''
    eval forget
    if (p == 1) { eval scan(3); eval scan(5) } else { eval scan(7) }
    if (high < 0) { eval no_data('not known') } else { high = max(high, 1) }
    eval axis('y', 'linear', min((upper - lower) / (2 * em), p == 1 ? 8 : 4))
    y_text = (p == 1 ? 'ns per operation' : 'allocations per op').scale_text('y', y_scale)
    x_text = x_title.scale_text('x', x_scale)
    eval y_caption('y_text', left - gutter + 1.1 * em, (lower + upper) / 2)
    if (!stacked || p == 2) { eval x_caption('x_text', left + across / 2, bottom + 0.6 * line) }
    eval set_strokes(p == 1 ? '1.6' : '1.2 + 2.4 * bulk(i)', 'marker_unit * (0.7 + 0.7 * bulk(i))')
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 using 2:(p == 1 ? $4 : NaN):(0):($5 - $4) \
             with vectors nohead linetype i linewidth 1 dashtype solid, \
         for [i = 1:strategies] data index i - 1 using 2:(plottable(p == 1 ? $3 : $7)) \
             with linespoints linetype i title shown_name(i)
    eval next_panel
}
unset multiplot
