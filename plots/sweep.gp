# ---- sweep.gp ----
# Defines an x axis for the values of one parameter, for time.gp, heap.gp and memory.gp. Each value has a slot,
# numbered from 1. Numbers come first and are joined by lines; `joined` counts them. Ranges such as 0..64 and words
# follow as separate points. A script calls `eval x_axis(pixels)` for each panel, and plots strategy i at point($1, i).

slots = |x_label|
joined = int(sum [s = 1:slots] known(x_value[s]))
first = x_value[1]; last = x_value[max(joined, 1)]

# Up to 14 numbers are spaced evenly, so that 15 and 16 are as far apart as 1000 and 50000. More get a true scale.
# The even scale puts the number of slot s at distance s, and is linear in between.
own_forward(v) = 1 + min(v - first, 0) + max(v - last, 0) \
    + (sum [knot = 2:joined] max(0, min(1, real(v - x_value[knot - 1]) / (x_value[knot] - x_value[knot - 1]))))
own_inverse(d) = d <= 1 ? first + d - 1 : d >= joined ? last + d - joined \
    : x_value[int(d)] + (d - int(d)) * (x_value[int(d) + 1] - x_value[int(d)])
is_wide = last > 30 * max(first, 1) && x_value[max((joined + 1) / 2, 1)] < last / 4.
spacing = !joined ? 'linear' : scale_of('x', joined <= 14 ? 'own' : !is_wide ? 'linear' : first > 0 ? 'log' : 'log1p')
even = spacing eq 'own' || !joined

# The slots from first_slot to last_slot lie in the x range. The words follow the numbers only if its high end is open.
first_slot = 1; last_slot = slots
if (joined) {
    eval check_scale('x', spacing); eval forget
    array inside[joined]
    do for [s = 1:joined] {
        inside[s] = within('x', x_value[s]) + see(x_value[s]) && (spacing ne 'log' || x_value[s] > 0)
    }
    eval check_range('x')
    do for [s = joined:1:-1] { first_slot = inside[s] ? s : first_slot }
    do for [s = 1:(known(chosen_high('x')) ? joined : 0)] { last_slot = inside[s] ? s : last_slot }
}
last_number = min(last_slot, joined)
x_text = x_title.(spacing ne 'own' ? scale_text('x', spacing) : last_number > first_slot + 1 ? ', evenly spaced' : '')
is_row_shown(unused) = column(1) >= first_slot && column(1) <= last_slot

# These are distances along the axis. `slot_width` is the room for one value.
along(s) = joined ? forward(spacing, x_value[int(s)]) : 0
slot_width = even || last_number == first_slot ? 1. : (along(last_number) - along(first_slot)) / 11
place(s) = s > joined ? along(joined) + (s - joined) * slot_width * (joined ? 1.25 : 1) : along(s)
# An even axis always has a margin around the values in its range. A true scale ends exactly where the range does.
x_start = !even && known(chosen_low('x')) ? forward(spacing, chosen_low('x')) : place(first_slot) - 0.55 * slot_width
x_end = !even && known(chosen_high('x')) ? forward(spacing, chosen_high('x')) : place(last_slot) + 0.55 * slot_width
slots_across = (x_end - x_start) / slot_width

# Moves strategy i sideways within a slot, so that equal values do not hide each other.
dodge(i) = (i - (strategies + 1) / 2.) * min(min(0.13, 0.7 / strategies), 0.9 * em * (slots_across + 0.45) / width)
point(s, i) = !even && s <= joined ? x_value[int(s)] \
            : s < first_slot || s > last_slot ? NaN : inverse(spacing, place(s) + dodge(i) * slot_width)
thickness(i) = even ? 1.4 : 1.2 + 1.4 * bulk(i)
marker_size(pixels, i) = marker_unit * (!even ? 0.5 + 0.4 * bulk(i) \
    : max(0.72, min(1, pixels / ((last_slot - first_slot + 1) * strategies * 0.9 * em))))

tic_text(s) = s <= joined && x_value[s] >= 1000 && int(x_value[s]) % 1000 == 0 && x_value[s] < 1e6 ? si(x_value[s]) \
            : shorten(x_label[s], 18)
first_named = even ? first_slot : joined + 1
longest = 0; widest_pair = 0
do for [s = first_named:last_slot] {
    longest = max(longest, strlen(tic_text(s)))
    widest_pair = max(widest_pair, (strlen(tic_text(s)) + strlen(tic_text(max(s - 1, first_slot)))) / 2.)
}
# True if the tic labels would overlap on an axis of this width. They are then turned on their side.
crowded(pixels) = widest_pair * letter + 0.1 * em > pixels / slots_across
tics_height(pixels) = crowded(pixels) ? max(longest, 4) * letter + 0.9 * em : 1.9 * em

tics_from = !joined ? 0 : known(chosen_low('x')) ? chosen_low('x') : x_value[first_slot]
tics_to = !joined ? 0 : known(chosen_high('x')) ? chosen_high('x') : max(x_value[last_number], tics_from + 1)
# A vertical line separates the numbers from the ranges and words.
divider_at = inverse(spacing, along(joined) + 0.62 * slot_width)

not_numbers = 'its values are not single numbers; select them with -p'
x_axis(pixels) = (joined ? set_axis('x', spacing, inverse(spacing, x_start), inverse(spacing, x_end)).no_tics('x') \
                         : fixed_axis('x', x_start, x_end, not_numbers).'; ') \
    .(even ? '' : tics('x', spacing, real(tics_from), real(tics_to), pixels / (4.5 * em)).'; ') \
    .(crowded(pixels) ? 'set xtics rotate by 90 right offset 0, 0; ' : '') \
    .'set for [s = first_named:last_slot] xtics add (literal(tic_text(s)) inverse(spacing, place(s))); ' \
    .'if (joined && last_slot > joined) { \
         set arrow from divider_at, graph 0 to divider_at, graph 1 nohead back linecolor rgb "#bbbbbb" }; ' \
    .set_strokes('thickness(i)', sprintf('marker_size(%f, i)', pixels))
