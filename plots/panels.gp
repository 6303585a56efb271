# ---- panels.gp ----
# Draws a small bar chart of time for each value (slot) of one parameter. The data has a block for each strategy.
# Column 1 is the slot, column 3 the median time, and columns 4 and 5 its confidence interval.

slots = |x_label|
array time[slots * strategies]; array longest[slots]
do for [s = 1:slots] { longest[s] = 1e-9 }
row = 0; bounded = -1
# The blocks are read in one pass, so row r is slot (r - 1) % slots + 1 of strategy (r - 1) / slots + 1.
stats [*:*][*:*] data using (row = row + 1, s = int($1), time[row] = valid(3) ? $3 : NaN, \
    bounded = valid(5) ? 1 : bounded, longest[s] = max(valid(5) ? $5 : valid(3) ? $3 : 0, longest[s]), 0) nooutput

note = intervals_note(bounded).'Each panel has its own linear scale from zero. '.modelled_note.gaps
eval footnote
names = 0
do for [i = 1:strategies] { names = max(names, strlen(shown_name(i))) }
columns = max(1, int(width / 180))
rows = (slots + columns - 1) / columns
panel_width = (right - em / 2) / columns
bar = (top - bottom) / (rows * (strategies + 1.9))
gutter = min(names * letter * small + 0.6 * em, panel_width / 2)

# All the panels are drawn as one plot whose coordinates are pixels.
corner_x(s) = em / 2 + (int(s - 1) % columns) * panel_width
corner_y(s) = top - (int(s - 1) / columns) * (strategies + 1.9) * bar
bar_x(s, ns) = corner_x(s) + gutter + ns / longest[int(s)] * (panel_width - gutter - 4.8 * em)
bar_y(s, i) = corner_y(s) - (i + 0.7) * bar

eval panel(0, width, 0, height)
set xrange [0:width]; set yrange [0:height]
unset border; unset tics; unset grid
set for [s = 1:slots] label shorten(x_label[s], int(panel_width / letter) - 2) font bold_font textcolor rgb ink \
    at corner_x(s), corner_y(s) - 0.6 * bar
set for [i = 1:strategies] for [s = 1:slots] label shorten(shown_name(i), int(gutter / (letter * small))) right \
    font small_font textcolor rgb ink at bar_x(s, 0) - 0.4 * em, bar_y(s, i)
set for [i = 1:strategies] for [s = 1:slots] label duration(time[(i - 1) * slots + s]) right \
    font small_font textcolor rgb ink at corner_x(s) + panel_width - 0.5 * em, bar_y(s, i)

plot for [i = 1:strategies] data index i - 1 \
         using (bar_x($1, 0)):(bar_y($1, i)):(bar_x($1, 0)):(bar_x($1, $3)):(bar_y($1, i + 0.36)):(bar_y($1, i - 0.36)) \
         with boxxyerror fillcolor rgb colour[i] fillstyle transparent solid 0.8 noborder, \
     for [i = 1:strategies] data index i - 1 using (bar_x($1, $4)):(bar_y($1, i)):(bar_x($1, $5) - bar_x($1, $4)):(0) \
         with vectors nohead linecolor rgb ink
