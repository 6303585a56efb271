# ---- tail.gp ----
# Draws the tail of the times of single calls. The data has a block for each strategy, and then one for `nothing`, whose
# calls do no work. Column 1 is a time, and column 2 the share of the calls that took at least that long.

note = 'A marker is the slowest call. The pale curve is the timer and the machine alone. '.modelled_note.gaps
eval footnote
left = 5.6 * em; right = right - em / 2
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)
set grid xtics ytics

eval forget; eval scan(1)
eval axis('x', 'log', (right - left) / (4.5 * em))
is_row_shown(unused) = within('x', column(1))
eval forget; eval scan(2)
y_scale = scale_of('y', 'log')
eval axis_between('y', y_scale, min(log_low(0), 1e-3) / 2, y_scale eq 'log' ? 1.6 : 1.03, (top - base) / (1.8 * em))
# A curve crosses the share 0.01 at its p99, and the share 0.001 at its p99.9.
do for [e = 2:3] {
    if (y_scale eq 'log' && within('y', 10.**-e)) {
        set label (e == 2 ? 'p99' : 'p99.9') right at graph 1, first 10.**-e offset 0, 0.45 font small_font \
            textcolor rgb muted
    }
}
x_text = 'time of one call (ns)'.scale_text('x', x_scale)
y_text = 'share of calls this slow or slower'
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', em, (base + top) / 2)

array slowest[strategies]; array rarest[strategies]
do for [i = 1:strategies] {
    stats [*:*][*:*] data index i - 1 using (slowest[i] = $1, rarest[i] = $2, 0) nooutput
}
eval set_strokes('1.3 + 1.2 * bulk(i)', 'marker_unit * (0.9 + 0.4 * bulk(i))')
eval apply_settings
plot data index strategies using 1:2 with fsteps linetype black linecolor rgb '#bbbbbb' linewidth 4 title 'nothing', \
     for [i = 1:strategies] data index i - 1 using 1:2 with fsteps linetype i, \
     for [i = 1:strategies] data index i - 1 every ::0::0 using (slowest[i]):(rarest[i]) with points linetype i, \
     for [i = 1:strategies] keyentry with linespoints linetype i title shown_name(i)
