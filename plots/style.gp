# ---- style.gp ----
# Every figure starts with this script. It sets up the terminal, draws the heading and the key, and defines helpers
# for text, layout and axes. Distances are in pixels, from the bottom left corner.

set encoding utf8
min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b
# False for NaN, which is not equal to itself.
known(v) = v == v

# strlab sets preview_width and preview_height to draw a second copy of the figure, as SVG, for the HTML page.
if (exists('preview_width')) {
    format = 'svg'; width = preview_width; height = preview_height
    set output name.'.preview'
} else {
    set output name.'.'.format
}

# `em` is the font size, `letter` the width of a character, and `line` the height of a line of text. `small` is the
# scale of small text. Every other distance is computed from these.
em = (width < 560 || height < 280) ? min(11., min(width / 28., height / 13.)) \
                                   : 13 * max(1, min(width / 900., height / 560.))
letter = 0.6 * em
line = 1.3 * em
small = 0.88

# These factors make text, lines and markers the same size in all three formats.
if (format eq 'svg') {
    font_unit = 1.; marker_unit = em / 13 * 0.8
    set terminal svg size width, height fixed noenhanced font sprintf('sans-serif,%.2f', em) \
        background 'white' rounded linewidth em / 13
}
if (format eq 'png') {
    font_unit = 0.75; marker_unit = em / 13 * 1.15
    set terminal pngcairo size width, height noenhanced font sprintf('Sans,%.2f', em * font_unit) \
        background 'white' rounded linewidth em / 13
}
if (format eq 'pdf') {
    font_unit = 0.75; marker_unit = em / 13 * 0.8
    set terminal pdfcairo size width / 96., height / 96. noenhanced fontscale 0.75 \
        font sprintf('Sans,%.2f', em * font_unit) background 'white' rounded linewidth em / 13
}
small_font = sprintf(',%.2f', small * em * font_unit)
bold_font = sprintf(format eq 'svg' ? 'sans-serif Bold,%.2f' : 'Sans:Bold,%.2f', em * font_unit)
ink = '#222222'; muted = '#5f5f5f'; faint = '#e4e4e4'

set border 3 back linecolor rgb muted
set tics nomirror out scale 0.5, 0.25 textcolor rgb ink
set xtics offset 0, (format eq 'svg' ? 0.45 : 0.2)
set ytics offset 0.4, 0
set grid ytics back linetype 1 linecolor rgb faint
set errorbars 0
unset key
data = name.'.dat'

# -- Text --

# Cuts the middle out of s, so that it has at most n characters.
shorten(s, n) = strlen(s) <= n ? s : s[1:(n - 1) / 2].'…'.s[strlen(s) - n / 2 + 1:*]
# Doubles each % in s, because gnuplot treats a tic label as a printf format.
literal(s) = s eq '' ? '' : (s[1:1] eq '%' ? '%%' : s[1:1]).literal(s[2:*])
# Formats a number with a suffix, such as 1.5k or 20M.
si(v) = v >= 1e9 ? sprintf('%.3gG', v / 1e9) : v >= 999500 ? sprintf('%.3gM', v / 1e6) \
      : v >= 999.5 ? sprintf('%.3gk', v / 1e3) : sprintf('%.3g', v)
# Formats a value below 1000 with three significant digits, keeping trailing zeros.
padded(v) = sprintf(v < 0.9995 && v > 0 ? '%.3f' : v < 9.995 ? '%.2f' : v < 99.95 ? '%.1f' : '%.0f', v)
duration(ns) = !known(ns) ? '–' : ns < 999.5 ? padded(ns).' ns' : ns < 999500 ? padded(ns / 1e3).' µs' \
             : ns < 9995e5 ? padded(ns / 1e6).' ms' : padded(ns / 1e9).' s'
last_space(s, n, tries) = tries == 0 || n < 2 ? 0 : s[n:n] eq ' ' ? n : last_space(s, n - 1, tries - 1)
break_at(s, n) = last_space(s, n, 24) ? last_space(s, n, 24) : n
# Returns line k of s, when s is wrapped into lines of n characters.
wrapped(s, n, k) = strlen(s) <= n ? (k == 1 ? s : '') \
                 : k == 1 ? s[1:break_at(s, n)] : wrapped(s[break_at(s, n) + 1:*], n, k - 1)
line_count(s, n) = sum [k = 1:6] (wrapped(s, n, k) ne '')
# Returns how many characters fit across the figure, in a font of `scale` times the normal size.
letters(scale) = max(8, int((width - em) / (0.55 * em * scale)))

# -- Layout. A function that returns commands is used as `eval f(...)`. --

# sx and sy convert pixels to screen coordinates. panel() sets the left, right, bottom and top edges of a plot.
sx(pixels) = real(pixels) / width
sy(pixels) = real(pixels) / height
panel(l, r, b, t) = sprintf('set margins at screen %f, at screen %f, at screen %f, at screen %f', \
                            sx(l), sx(max(r, l + 2)), sy(b), sy(max(t, b + 2)))

# `eval footnote` prints the variable `note` at the foot of the figure, and sets `bottom` to the height above it.
footnote = 'note_lines = line_count(note, letters(small)); bottom = 0.3 * em + note_lines * line * small; \
    set for [k = 1:note_lines] label wrapped(note, letters(small), k) font small_font textcolor rgb muted \
        at screen sx(em / 2), sy(bottom - (k - 0.5) * line * small)'
# x_caption and y_caption take the name of a variable, and not its text, so that the text is never run as a command.
x_caption(text, x, y) = sprintf('set label %s center textcolor rgb ink at screen %f, %f', text, sx(x), sy(y))
y_caption(text, x, y) = x_caption(text, x, y).' rotate by 90'
no_data(text) = sprintf('set label "%s" center textcolor rgb muted at graph 0.5, 0.5 front', text)

# -- Axes. `room` is how many tic labels would fit. --

# `eval scan(c)` updates `low`, `high` and `least` (the smallest value above zero) from column c of the data.
# `eval forget` resets all three. `high` stays negative if the column has no numbers.
forget = 'low = 1e300; least = 1e300; high = -1'
see(v) = (low = min(low, v), high = max(high, v), least = v > 0 ? min(least, v) : least, 0)
scan(c) = sprintf('stats [*:*][*:*] data using (valid(%d) ? see(column(%d)) : 0) nooutput', c, c)

round_up(v, unit) = unit * (v <= unit ? 1 : v <= 2 * unit ? 2 : v <= 5 * unit ? 5 : 10)
tic_step(span, room) = round_up(real(span) / min(max(room, 1), 8), \
                                10. ** floor(log10(real(span) / min(max(room, 1), 8))))
no_tics(axis) = sprintf('set %stics ("" -1e9); ', axis)
linear_axis(axis, from, to, step) = no_tics(axis).sprintf( \
    'set %srange [%.9g:%.9g]; set for [k = 0:%d] %stics add (si(k * %e) k * %e)', \
    axis, from, to, floor(to / step), axis, step, step)
from_zero(axis, to, room) = linear_axis(axis, -0.05 * to, 1.08 * to, tic_step(to, room))

# These functions draw a log scale on a linear gnuplot axis, so the script must plot log10(value). The axis spans at
# least a factor of three, so that noise looks small.
mantissas(per_decade) = per_decade > 9 ? '1 1.5 2 3 5 7' : per_decade > 2.6 ? '1 2 5' : '1'
log_tics(axis, from, to, room) = no_tics(axis).sprintf( \
    'set %srange [%f:%f]; do for [m in "%s"] { ', axis, from, to, mantissas(room / (to - from))).sprintf( \
    'set for [e = %d:%d:%d] %stics add (si(m * 10.**e) log10(m) + e) }', \
    floor(from), ceil(to), ceil((to - from) / max(room, 1)), axis)
log_margin(a, b) = max(0.06 * log10(b / a), (0.55 - log10(b / a)) / 2)
log_axis(axis, a, b, room) = log_tics(axis, log10(a) - log_margin(a, b), log10(b) + log_margin(a, b), room)

# ratio_axis is a log scale for ratios. It always includes 1, and may span less, since 10% is a large difference here.
ratio_tics(span) = span < 0.35 ? '.5 .6 .7 .8 .9 1 1.1 1.2 1.4 1.6 1.8 2' \
                 : span < 0.8 ? '.2 .3 .5 .7 1 1.4 2 3 5' : '.05 .1 .2 .5 1 2 5 10 20'
ratio_range(from, to, room) = to - from > 1.4 || room < 5 && to - from > 0.9 ? log_tics('y', from, to, room) \
    : no_tics('y').sprintf('set yrange [%f:%f]; set for [r in "%s"] ytics add (si(r + 0.) log10(r))', \
                           from, to, ratio_tics((to - from) * max(1, 7. / room)))
ratio_margin(a, b) = max(0.07 * log10(b / a), (0.16 - log10(b / a)) / 2)
ratio_axis(a, b, room) = ratio_range(log10(min(a, 1)) - ratio_margin(min(a, 1.), max(b, 1.)), \
                                     log10(max(b, 1)) + ratio_margin(min(a, 1.), max(b, 1.)), room) \
    .'; set arrow from graph 0, first 0 to graph 1, first 0 nohead back linecolor rgb muted'

# log1p_axis is like a log scale but can show zero. The script must plot log1p(value).
log1p(v) = log10(1. + v)
decade_step(to, room) = ceil(log1p(to) / max(room, 1))
log1p_axis(axis, to, room) = sprintf( \
    'set %srange [%f:%f]; set %stics ("0" 0); set for [e = %d:12:%d] %stics add (si(10.**e) log1p(10.**e))', \
    axis, -0.07 * log1p(to), 1.08 * log1p(to), axis, \
    room > 3 * log1p(to) ? 0 : decade_step(to, room), decade_step(to, room), axis)

# Returns the footnote on confidence intervals. `highest` is `high` after a scan of the intervals' upper ends, and is
# negative if there were too few rounds for intervals.
intervals_note(highest) = highest < 0 ? 'Medians, without intervals. ' : 'Medians with 95% intervals. '

# Falls from 1 for the first strategy to 0 for the last. Scripts use it to draw earlier strategies larger, so that they
# still show when later ones are drawn on top of them.
bulk(i) = (strategies - i) / max(strategies - 1., 1)

# -- The heading and the key. Afterwards, `top` is the height at which the plot may start. --

top = height - 0.3 * em
heading(text, font, colour) = sprintf( \
    'set label %s font %s textcolor rgb %s at screen %f, %f; top = top - line', \
    text, font, colour, sx(em / 2), sy(top - line / 2))
do for [k = 1:line_count(title, letters(1.15))] {
    eval heading('wrapped(title, letters(1.15), k)', 'bold_font', 'ink')
}
do for [k = 1:line_count(subtitle, letters(small))] {
    eval heading('wrapped(subtitle, letters(small), k)', 'small_font', 'muted')
}

strategies = 0
if (exists('strategy')) {
    strategies = |strategy|
}
# An asterisk marks a strategy whose memory results come from a model.
shown_name(i) = shorten(strategy[i], 24).(modelled[i] ? '*' : '')
modelled_note = (sum [i = 1:strategies] modelled[i]) ? '* Modelled. ' : ''
do for [i = 1:strategies] {
    set style line i linecolor rgb colour[i] linewidth 1.6 pointtype marker[i] pointsize marker_unit
    if (dashed[i]) { set style line i dashtype (5, 5) }
}

if (key ne 'none') {
    sample = key eq 'lines' ? 2.2 * em : em
    at = em / 2; top = top - 0.2 * em
    do for [i = 1:strategies] {
        entry = sample + 0.35 * em + strlen(shown_name(i)) * letter
        if (at + entry > width && i > 1) { at = em / 2; top = top - line }
        y = sy(top - line / 2)
        if (key eq 'lines') {
            set arrow from screen sx(at), y to screen sx(at + sample), y nohead linestyle i
        }
        set label '' at screen sx(at + sample / 2), y front \
            point pointtype marker[i] pointsize marker_unit linecolor rgb colour[i] linewidth 1.6
        set label shown_name(i) at screen sx(at + sample + 0.35 * em), y textcolor rgb ink
        at = at + entry + em
    }
    top = top - line
}
top = top - 0.7 * em
right = width - em
next_panel = 'unset label; unset arrow; unset object'
