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
first = x_value[1]; last = x_value[|x_value|]
margin = 0.04 * (last - first) + 0.3

set multiplot
do for [p = 1:2] {
    left = gutter + (stacked ? 0 : (p - 1) * (across + gutter))
    upper = stacked ? top - (p - 1) * pitch : top
    lower = stacked ? upper - pitch + 2.2 * em : base
    eval forget
    if (p == 1) { eval scan(3); eval scan(5) } else { eval scan(7) }
    if (high < 0) { eval no_data('not known') }
    eval panel(left, left + across, lower, upper)
    eval from_zero('y', max(high, 1), min((upper - lower) / (2 * em), p == 1 ? 8 : 4))
    eval linear_axis('x', first - margin, last + margin, last - first > 20 ? 8 : last - first > 7 ? 4 : 1)
    set arrow from edge + 0.5, graph 0 to edge + 0.5, graph 1 nohead back dashtype 2 linecolor rgb muted
    eval y_caption(p == 1 ? '"paired ns/op"' : '"allocations per op"', left - gutter + 1.1 * em, \
                   (lower + upper) / 2)
    if (!stacked || p == 2) { eval x_caption('x_title', left + across / 2, bottom + 0.6 * line) }
    if (p == 1) {
        plot for [i = 1:strategies] data index i - 1 using 2:4:(0):($5 - $4) \
                 with vectors nohead linecolor rgb colour[i], \
             for [i = 1:strategies] data index i - 1 using 2:($3) with linespoints linestyle i \
                 pointsize marker_unit * (0.7 + 0.7 * bulk(i))
    } else {
        plot for [i = 1:strategies] data index i - 1 using 2:($7) with linespoints linestyle i \
                 linewidth 1.2 + 2.4 * bulk(i) pointsize marker_unit * (0.7 + 0.7 * bulk(i))
    }
    eval next_panel
}
unset multiplot
