# ---- bars.gp ----
# Draws a horizontal bar for each strategy, on one workload with one set of parameters. The data has a block of one row
# for each strategy. `shows` chooses the quantity, and so the columns in `source`, each of which gets a panel.

if (shows eq 'time') {
    array source[1] = [3]
    eval forget; eval scan(5)
    note = intervals_note(high).modelled_note
    eval scan(3)
    divisor = high < 1e4 ? 1. : high < 1e6 ? 1e3 : 1e6
    array quantity[1] = [(divisor == 1 ? 'ns' : divisor == 1e3 ? 'µs' : 'ms').' per '.timed]
}
if (shows eq 'memory') {
    array source[3] = [6, 7, 8]
    array quantity[3] = ['bytes/op', 'allocations/op', 'retained bytes']
    note = modelled_note
}
if (shows eq 'peak' || shows eq 'per-string') {
    array source[1 + shows_live]; array quantity[1 + shows_live]
    source[1] = 3; quantity[1] = shows eq 'peak' ? 'peak memory (bytes)' : 'bytes each'
    if (shows_live) { source[2] = 4; quantity[2] = 'peak without garbage (bytes)' }
    note = modelled_note
}
panels = |source|
note = note.(has_range('x') ? 'Bars are cut to the chosen range. ' : '')
eval footnote

longest = 0
do for [i = 1:strategies] { longest = max(longest, strlen(shown_name(i))) }
gutter = longest * letter + 2.6 * em
stacked = height > 0.8 * width && width < 560 || height > width
across = stacked ? right - gutter : (right - gutter + em) / panels - em
axis_height = line + 1.9 * em
pitch = (top - bottom) / (stacked ? panels : 1)
# Reads a bar's value into `amount`, and the end of the bar or of its interval into `reach`. The value is printed there
# by `set label`, because gnuplot's `with labels` crashes on missing data.
read_bar(c) = (amount = valid(c) ? column(c) / divisor : NaN, \
               reach = shows eq 'time' && valid(5) ? column(5) / divisor : amount, 0)

written(v) = shows eq 'time' && v < 999.5 ? padded(v) : si(v)

unset grid
set style textbox opaque noborder
set multiplot
do for [p = 1:panels] {
    left = gutter + (stacked ? 0 : (p - 1) * (across + em))
    upper = stacked ? top - (p - 1) * pitch : top
    lower = upper - pitch + axis_height + (stacked ? em / 2 : 0)
    other_quantity = p > 1 ? 'x' : ''
    eval forget; eval scan(source[p])
    if (shows eq 'time') { eval scan(5) }
    eval place_panel(left, left + across, lower, upper)
    eval bar_axis(max(0.3, 1 - 4.2 * em / across), across / (3.6 * em))
    eval fixed_axis('y', strategies + 0.6, 0.4, 'it lists the strategies; the values of a bar chart are on the x axis')
    x_text = quantity[p].scale_text('x', x_scale)
    eval x_caption('x_text', left + across / 2, lower - axis_height + 0.6 * line)
    do for [i = 1:strategies] {
        if (stacked || p == 1) {
            set label shown_name(i) right at screen sx(left - 1.7 * em), first i textcolor rgb ink
            set label '' at screen sx(left - 0.9 * em), first i point linetype i pointsize marker_unit
        }
        stats [*:*][*:*] data index i - 1 using (read_bar(source[p])) nooutput
        # If the range leaves no room after a bar, the value is printed inside the bar's end.
        reach = known(amount) ? max(x_from, min(reach, x_to)) : x_from
        is_inside = has_range('x') && (1 - fraction_of_x(reach)) * across < 3.5 * em
        bar_text = known(amount) ? written(amount) : status[i] eq 'ok' ? 'not known' : status[i]
        set label 2000 + i bar_text at reach, i offset (is_inside ? -0.6 : 0.6), 0 front \
            font small_font textcolor rgb ink
        if (is_inside) { set label 2000 + i right boxed }
    }
    eval apply_settings
    plot for [i = 1:strategies] data index i - 1 \
             using (x_from):(valid(source[p]) ? i : NaN):(x_from):(max(x_from, column(source[p]) / divisor)) \
                 :(i - 0.33):(i + 0.33) \
             with boxxyerror linetype i fillstyle transparent solid 0.8 noborder, \
         for [i = 1:strategies] data index i - 1 \
             using (shows eq 'time' ? $4 / divisor : NaN):(i):(($5 - $4) / divisor):(0) \
             with vectors nohead linetype black linecolor rgb ink linewidth 1.5
    eval next_panel
}
unset multiplot
