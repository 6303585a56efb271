# ---- pareto.gp ----
# Draws each strategy's time against its peak heap, and the Pareto front. The data has a row for each strategy, fastest
# first: its number, its time, its peak heap, and 1 if it is on the front.

array time[strategies]; array heap[strategies]; array leads[strategies]; array order[strategies]
row = 0
stats data using (i = int($1), time[i] = $2, heap[i] = $3, leads[i] = ($4 == 1), \
                  row = row + 1, order[row] = i, 0) nooutput

note = modelled_note.'Bold: the Pareto front. '.live_note.gaps
eval footnote
left = 4.8 * em
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)
set grid xtics ytics

eval forget; eval scan(3)
x_scale = scale_of('x', low <= 0 ? 'log1p' : 'log')
room = (right - left) / (4 * em)
# No point lies below and to the left of the front, so the front's strategies are named there. The axes leave room.
names = 0
do for [i = 1:strategies] { names = max(names, leads[i] ? strlen(shown_name(i)) : 0) }
spare = min(0.4, (names * letter + 2 * em) / (right - left))
# Returns an axis on which the values leave these shares of its length free, before and after them.
padded_axis(a, s, before, after, room) = (start = forward(s, s eq 'log' ? log_low(0) : low), \
    span = max(0.3, forward(s, s eq 'log' ? log_high(0) : high) - start) / (1 - before - after), \
    axis_between(a, s, inverse(s, start - before * span), inverse(s, start + (1 - before) * span), room))
eval padded_axis('x', x_scale, spare, 0.08, room)
is_row_shown(unused) = within('x', column(3))
eval forget; eval scan(2)
eval padded_axis('y', scale_of('y', 'log'), 0.18, 0.1, (top - base) / (1.8 * em))
x_text = 'peak memory (bytes)'.scale_text('x', x_scale)
y_text = 'ns per operation'.scale_text('y', y_scale)
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', em, (base + top) / 2)

is_shown(i) = within('x', heap[i]) && within('y', time[i]) && (heap[i] > 0 || x_scale ne 'log')
pixel(a, share, from, to) = from + (is_reversed(a) ? 1 - share : share) * (to - from)
at_x(i) = is_shown(i) ? pixel('x', fraction_of_x(heap[i]), left, right) : NaN
at_y(i) = is_shown(i) ? pixel('y', fraction_of_y(time[i]), base, top) : NaN
# A strategy that is not on the front is named beside its point, unless the name would cover another point.
side(i) = at_x(i) + strlen(shown_name(i)) * letter + em > right ? -1 : 1
ahead(i, j) = side(i) * (at_x(j) - at_x(i))
in_the_way(i, j) = abs(at_y(j) - at_y(i)) < 1.1 * em && (ahead(i, j) > 0 || ahead(i, j) == 0 && j < i) \
                && ahead(i, j) < strlen(shown_name(i)) * letter + 2 * em
y = top
do for [row = strategies:1:-1] {
    i = order[row]
    if (!is_shown(i)) { continue }
    if (leads[i]) {
        y = min(y - line, at_y(i) - 0.7 * em)
        set label shown_name(i) right at screen sx(at_x(i) - 0.7 * em), sy(y) front font bold_font \
            textcolor linetype i
    } else {
        if ((sum [j = 1:strategies] in_the_way(i, j)) == 0) {
            set label i + 1000 shown_name(i) at screen sx(at_x(i) + side(i) * em), sy(at_y(i)) front \
                font small_font textcolor rgb ink
            if (side(i) < 0) { set label i + 1000 right }
        }
    }
}

set datafile missing NaN
eval set_strokes('1.6', 'marker_unit * (0.9 + 0.9 * bulk(i))')
eval apply_settings
plot data using ($4 == 1 ? $3 : NaN):2 with fsteps linetype black linecolor rgb '#999999' linewidth 1.3, \
     for [i = 1:strategies] data using ($1 == i ? $3 : NaN):2 with points linetype i title shown_name(i)
