# ---- sweep.gp ----
# Defines an x axis for the values of one parameter, for time.gp, heap.gp and memory.gp. Each value has a slot,
# numbered from 1. Numbers come first and are joined by lines; `joined` counts them. Ranges such as 0..64 and words
# follow as separate points.

slots = |x_label|
joined = sum [s = 1:slots] known(x_value[s])
# Up to 14 numbers are spaced evenly, so that 15 and 16 are as far apart as 1000 and 50000. More get a true scale.
even = joined <= 14
first = x_value[1]; last = x_value[max(joined, 1)]
logarithmic = !even && last > 30 * max(first, 1) && x_value[(joined + 1) / 2] < last / 4.
stretch(v) = !logarithmic ? real(v) : first > 0 ? log10(v) : log1p(v)
span = even ? joined : 12
scaled(v) = 1 + (span - 1) * (stretch(v) - stretch(first)) / (stretch(last) - stretch(first))
# Returns the x coordinate of slot s.
place(s) = s > joined ? span + (s - joined) * (joined ? 1.25 : 1) : even ? s : scaled(x_value[int(s)])
x_end = place(slots) + 0.55
x_text = x_title.(joined < 3 ? '' : even ? ', evenly spaced' : logarithmic ? ', log scale' : '')

# Moves strategy i sideways within a slot, so that equal values do not hide each other.
dodge(i) = (i - (strategies + 1) / 2.) * min(min(0.13, 0.7 / strategies), 0.9 * em * x_end / width)
point(s, i) = place(s) + (even || s > joined ? dodge(i) : 0)
thickness(i) = even ? 1.4 : 1.2 + 1.4 * bulk(i)
marker_size(pixels, i) = marker_unit * (even ? max(0.72, min(1, pixels / (slots * strategies * 0.9 * em))) \
                                             : 0.5 + 0.4 * bulk(i))

tic_text(s) = s <= joined && x_value[s] >= 1000 && int(x_value[s]) % 1000 == 0 && x_value[s] < 1e6 ? si(x_value[s]) \
            : shorten(x_label[s], 18)
longest = 0; widest_pair = 0
do for [s = (even ? 1 : joined + 1):slots] {
    longest = max(longest, strlen(tic_text(s)))
    widest_pair = max(widest_pair, (strlen(tic_text(s)) + strlen(tic_text(max(s - 1, 1)))) / 2.)
}
# True if the tic labels would overlap on an axis of this width. They are then turned on their side.
crowded(pixels) = widest_pair * letter + 0.1 * em > pixels / (x_end - 0.45)
tics_height(pixels) = crowded(pixels) ? max(longest, 4) * letter + 0.9 * em : 1.9 * em
tic_room(pixels) = pixels / (4.5 * em)

x_tics(pixels) = no_tics('x').'set xrange [0.45:x_end]; ' \
    .(crowded(pixels) ? 'set xtics rotate by 90 right offset 0, 0; ' : '') \
    .'set for [s = (even ? 1 : joined + 1):slots] xtics add (literal(tic_text(s)) place(s)); ' \
    .(even ? '' : logarithmic ? log_x_tics(tic_room(pixels) / (stretch(last) - stretch(first))) \
                              : linear_x_tics(tic_step(last - first, tic_room(pixels))))
# On a linear axis the numbers are written in full, since three digits would not distinguish 1000 from 1002.
number_text(v) = logarithmic ? si(v) : sprintf('%.0f', v)
add_x_tic = 'if (v >= first && v <= last) { set xtics add (number_text(v) scaled(v)) }'
log_x_tics(per_decade) = sprintf('do for [m in "%s"] { do for [e = 0:9:%d] { v = m * 10.**e; %s } }', \
                                 per_decade > 2.6 ? '1 2 5' : '1', ceil(0.6 / per_decade), add_x_tic)
linear_x_tics(step) = sprintf('do for [k = %d:%d] { v = k * %e; %s }', \
                              first / step, last / step, step, add_x_tic)
# A vertical line separates the numbers from the ranges and words.
divider = joined && slots > joined \
    ? 'set arrow from span + 0.62, graph 0 to span + 0.62, graph 1 nohead back linecolor rgb "#bbbbbb"' : ''
