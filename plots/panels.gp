# ---- panels.gp ----
# Draws a small bar chart of time for each value (slot) of one parameter. The data has a block for each strategy.
# Column 1 is the slot, column 3 the median time, and columns 4 and 5 its confidence interval.

slots = |x_label|
array time[slots * strategies]
row = 0
# The blocks are read in one pass, so row r is slot (r - 1) % slots + 1 of strategy (r - 1) / slots + 1.
stats [*:*][*:*] data using (row = row + 1, time[row] = valid(3) ? $3 : NaN, 0) nooutput

eval forget; eval scan(5)
note = intervals_note(high).(has_range('x') ? 'Bars are cut to the chosen range. ' : '') \
    .(scale_of('x', '') eq 'log' ? 'Log scales. ' \
      : has_range('x') ? '' : 'Each panel has its own linear scale from zero. ') \
    .modelled_note.gaps
eval scan(3); eval check_range('x')
eval footnote
names = 0
do for [i = 1:strategies] { names = max(names, strlen(shown_name(i))) }
columns = max(1, int(width / 180))
rows = (slots + columns - 1) / columns
panel_width = (right - em / 2) / columns
bar = (top - bottom) / (rows * (strategies + 1.9))
gutter = min(names * letter * small + 0.6 * em, panel_width / 2)

unset border; unset grid
is_row_shown(unused) = column(1) == panel
set multiplot
do for [s = 1:slots] {
    left = em / 2 + ((s - 1) % columns) * panel_width
    upper = top - ((s - 1) / columns) * (strategies + 1.9) * bar
    eval place_panel(left + gutter, left + panel_width - 4.8 * em, upper - (strategies + 1.2) * bar, upper - 1.2 * bar)
    # The range was checked against all the panels together, and need not hold a value of each.
    eval forget; eval scan(3); eval scan(5); within_x = 1
    eval bar_axis(1, 1); eval no_tics('x')
    eval fixed_axis('y', strategies + 0.5, 0.5, 'it lists the strategies; the values of a bar chart are on the x axis')
    set label shorten(x_label[s], int(panel_width / letter) - 2) font bold_font textcolor rgb ink \
        at screen sx(left), sy(upper - 0.6 * bar)
    set for [i = 1:strategies] label shorten(shown_name(i), int(gutter / (letter * small))) right \
        font small_font textcolor rgb ink at screen sx(left + gutter - 0.4 * em), first i
    set for [i = 1:strategies] label duration(time[(i - 1) * slots + s]) right \
        font small_font textcolor rgb ink at screen sx(left + panel_width - 0.5 * em), first i
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 \
             using (x_from):($1 == s && valid(3) ? i : NaN):(x_from):(max(x_from, $3)):(i - 0.36):(i + 0.36) \
             with boxxyerror linetype i fillstyle transparent solid 0.8 noborder, \
         for [i = 1:strategies] data index i - 1 using 4:($1 == s ? i : NaN):($5 - $4):(0) \
             with vectors nohead linetype black linecolor rgb ink
    eval next_panel
}
unset multiplot
