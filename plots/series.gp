# ---- series.gp ----
# Draws a series of points that a workload reported. The data has a block of x and y for each strategy.

eval forget; eval scan(1)
x_end = max(high, 1)
array points[strategies]
tallest = 1; flattest = 1e300
do for [i = 1:strategies] {
    eval forget
    stats data index i - 1 using (valid(2) ? see($2) : 0) nooutput
    points[i] = STATS_records
    if (high >= 0) { tallest = max(tallest, high); flattest = min(flattest, high) }
}
# The y axis is linear, unless one strategy's values are over 30 times another's and would flatten it against zero.
compressed = tallest > 30 * max(flattest, 1)
lift(v) = compressed ? log1p(v) : v

note = modelled_note.gaps
eval footnote
left = 4.8 * em; right = right - em / 2
base = bottom + line + 1.9 * em
room = (top - base) / (1.8 * em)
eval panel(left, right, base, top)
eval linear_axis('x', 0, x_end, tic_step(x_end, (right - left) / (4 * em)))
eval compressed ? log1p_axis('y', tallest, room) : from_zero('y', tallest, room)
y_text = y_title.(compressed ? ', log(1+y) scale' : '')
eval x_caption('x_title', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', em, (base + top) / 2)

# Each strategy's markers fall on different points, so that equal curves can be told apart.
stride(i) = max(1, points[i] / 6)
plot for [i = 1:strategies] data index i - 1 using 1:(lift($2)) with lines linestyle i, \
     for [i = 1:strategies] data index i - 1 every stride(i)::(stride(i) * (i - 1) / strategies) \
         using 1:(lift($2)) with points linestyle i
