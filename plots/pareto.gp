# ---- pareto.gp ----
# Draws each strategy's time against its peak heap, and the Pareto front. The data has a row for each strategy, fastest
# first: its number, its time, its peak heap, and 1 if it is on the front.

array time[strategies]; array heap[strategies]; array leads[strategies]; array order[strategies]
row = 0
stats data using (i = int($1), time[i] = $2, heap[i] = $3, leads[i] = ($4 == 1), row = row + 1, order[row] = i, 0) nooutput

note = modelled_note.'Bold: the Pareto front. '.gaps
eval footnote
left = 4.8 * em
base = bottom + line + 1.9 * em
eval panel(left, right, base, top)
set grid xtics ytics

eval forget; eval scan(3)
has_zero = low <= 0
lift(v) = has_zero ? log1p(v) : log10(v)
room = (right - left) / (4 * em)
# No point lies below and to the left of the front, so the front's strategies are named there. The axes leave room.
names = 0
do for [i = 1:strategies] { names = max(names, leads[i] ? strlen(shown_name(i)) : 0) }
spare = min(0.4, (names * letter + 2 * em) / (right - left))
x_span = max(0.3, lift(high) - lift(low)) / (0.92 - spare); x_from = lift(low) - spare * x_span
eval has_zero ? log1p_axis('x', max(high, 10), room) : log_tics('x', x_from, x_from + x_span, room)
set xrange [x_from:x_from + x_span]
eval forget; eval scan(2)
y_span = max(0.3, log10(high / least)) / 0.72; y_from = log10(least) - 0.18 * y_span
eval log_tics('y', y_from, y_from + y_span, (top - base) / (1.8 * em))
x_text = 'peak heap (bytes), '.(has_zero ? 'log(1+x) scale' : 'log scale')
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('"paired ns/op, log scale"', em, (base + top) / 2)

at_x(i) = left + (lift(heap[i]) - x_from) / x_span * (right - left)
at_y(i) = base + (log10(time[i]) - y_from) / y_span * (top - base)
# A strategy that is not on the front is named beside its point, unless the name would cover another point.
side(i) = at_x(i) + strlen(shown_name(i)) * letter + em > right ? -1 : 1
ahead(i, j) = side(i) * (at_x(j) - at_x(i))
in_the_way(i, j) = abs(at_y(j) - at_y(i)) < 1.1 * em && (ahead(i, j) > 0 || ahead(i, j) == 0 && j < i) \
                && ahead(i, j) < strlen(shown_name(i)) * letter + 2 * em
y = top
do for [row = strategies:1:-1] {
    i = order[row]
    if (leads[i]) {
        y = min(y - line, at_y(i) - 0.7 * em)
        set label shown_name(i) right at screen sx(at_x(i) - 0.7 * em), sy(y) front font bold_font textcolor rgb colour[i]
    } else {
        if ((sum [j = 1:strategies] in_the_way(i, j)) == 0) {
            set label i + 1000 shown_name(i) at screen sx(at_x(i) + side(i) * em), sy(at_y(i)) front \
                font small_font textcolor rgb ink
            if (side(i) < 0) { set label i + 1000 right }
        }
    }
}

set datafile missing NaN
plot data using ($4 == 1 ? lift($3) : NaN):(log10($2)) with fsteps linecolor rgb '#999999' linewidth 1.3, \
     for [i = 1:strategies] data using ($1 == i ? lift($3) : NaN):(log10($2)) \
         with points linestyle i pointsize marker_unit * (0.9 + 0.9 * bulk(i))
