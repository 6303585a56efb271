# ---- operations.gp ----
# Draws a horizontal bar for each string operation of a profiled program. The data has a row for each: its rank, which
# is its index in the array `operation`, and its percentage of the run.

note = has_range('x') ? 'Bars are cut to the chosen range.' : ''
eval footnote
left = 7 * letter + 1.5 * em
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)

unset grid
eval forget; eval scan(2)
eval bar_axis(max(0.3, 1 - 4.2 * em / (right - left)), (right - left) / (3.6 * em))
eval fixed_axis('y', |operation| + 0.6, 0.4, 'it lists the operations; the values of a bar chart are on the x axis')
x_text = 'share of all '.basis.' (%)'.scale_text('x', x_scale)
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
set for [i = 1:|operation|] label operation[i] right at screen sx(left - 0.6 * em), first i textcolor rgb ink

bar_end(percent) = max(x_from, min(percent, x_to))
eval apply_settings
plot data using (x_from):1:(x_from):(bar_end($2)):($1 - 0.36):($1 + 0.36) \
         with boxxyerror fillcolor rgb '#8199b3' fillstyle solid noborder, \
     data using (bar_end($2)):1:(sprintf('%.1f%%', $2)) with labels left offset 0.5, 0 font small_font textcolor rgb ink
