# ---- changes.gp ----
# Draws the changes in time between two runs, each as a point with its confidence interval. The data has a row for each:
# its index in the array `measurement`, the new time over the old, the interval's ends, and 1 if the change is clear.

eval forget; eval scan(4)
note = (high < 0 ? 'Without intervals. ' : 'With 95% intervals. ').'Above 1 is slower. Grey changes may be noise.'
eval footnote
left = 1.5 * em
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)

unset grid
eval scan(2); eval scan(3)
from = min(least, 0.95); to = max(high, 1.05); margin = (to / from)**0.05
eval axis_between('x', scale_of('x', 'log'), from / margin, to * margin, (right - left) / (3.6 * em))
eval fixed_axis('y', |measurement| + 0.4, 0.2, 'it lists the measurements')
set border 1
x_text = 'change in the ratio to the baseline'
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
set arrow from first 1, graph 0 to first 1, graph 1 nohead back linecolor rgb faint linewidth 2
do for [i = 1:|measurement|] {
    lines = min(line_count(measurement[i], letters(small)), 2)
    set for [k = 1:lines] label wrapped(measurement[i], letters(small), k) front font small_font textcolor rgb ink \
        at screen sx(em / 2), first i - 0.28 * (lines - k + 1)
}

colour_of(is_clear) = is_clear ? 0x1d2228 : 0xa9b1b9
eval apply_settings
plot data using 3:1:($4 - $3):(0):(colour_of(int($5))) with vectors nohead linewidth 2 linecolor rgb variable, \
     data using 2:1:(colour_of(int($5))) with points pointtype 7 pointsize marker_unit linecolor rgb variable
