# ---- style.gp ----
# Sets up the terminal, draws the heading and the key, and defines helpers for text. Distances are in pixels, from the
# bottom left corner. A strategy is one of the string implementations that a figure compares.

# strlab sets preview_width and preview_height to draw a second copy of the figure, as SVG, for the HTML page.
if (exists('preview_width')) {
    format = 'svg'; width = preview_width; height = preview_height
    set output name.'.preview'
} else {
    set output name.'.'.format
}
image_width = width; image_height = height

comma = strstrt(font.',', ',')
family = comma > 1 ? font[1:comma - 1] : format eq 'svg' ? 'sans-serif' : 'Sans'
points = words(font[comma + 1:*]) && !exists('preview_width') ? real(word(font[comma + 1:*], 1)) : 0

# `em` is the font size, `letter` the width of a character, and `line` the height of a line of text. `small` is the
# scale of small text. Every other distance is computed from these.
em = points > 0 ? points / 0.75 \
   : (width < 560 || height < 280) ? min(11., min(width / 28., height / 13.)) \
   : 13 * max(1, min(width / 900., height / 560.))
letter = 0.6 * em
line = 1.3 * em
small = 0.88

# These factors make text, lines and markers the same size in all three formats.
if (format eq 'svg') {
    font_unit = 1.; marker_unit = em / 13 * 0.8
    set terminal svg size width, height fixed noenhanced font sprintf('%s,%.2f', family, em) \
        background 'white' rounded linewidth em / 13
}
if (format eq 'png') {
    font_unit = 0.75; marker_unit = em / 13 * 1.15
    set terminal pngcairo size width, height noenhanced font sprintf('%s,%.2f', family, em * font_unit) \
        background 'white' rounded linewidth em / 13
}
if (format eq 'pdf') {
    font_unit = 0.75; marker_unit = em / 13 * 0.8
    set terminal pdfcairo size width / 96., height / 96. noenhanced fontscale 0.75 \
        font sprintf('%s,%.2f', family, em * font_unit) background 'white' rounded linewidth em / 13
}
small_font = sprintf(',%.2f', small * em * font_unit)
bold_font = sprintf(format eq 'svg' ? '%s Bold,%.2f' : '%s:Bold,%.2f', family, em * font_unit)

set border 3 back linecolor rgb muted
set tics nomirror out scale 0.5, 0.25 textcolor rgb ink
set xtics offset 0, (format eq 'svg' ? 0.45 : 0.2)
set ytics offset 0.4, 0
set grid ytics back linetype black linecolor rgb faint
set errorbars 0
set pointintervalbox 0
set clip two
set key noautotitle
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

# sx and sy convert pixels to screen coordinates.
sx(pixels) = real(pixels) / width
sy(pixels) = real(pixels) / height

# `eval footnote` prints the variable `note` at the foot of the figure, and sets `bottom` to the height above it.
footnote = 'note_lines = line_count(note, letters(small)); bottom = 0.3 * em + note_lines * line * small; \
    set for [k = 1:note_lines] label wrapped(note, letters(small), k) font small_font textcolor rgb muted \
        at screen sx(em / 2), sy(bottom - (k - 0.5) * line * small)'

# Returns the footnote on confidence intervals. `highest` is `high` after a scan of the intervals' upper ends, and is
# negative if there were too few rounds for intervals.
intervals_note(highest) = highest < 0 ? 'Medians, without intervals. ' : 'Medians with 95% intervals. '

# Falls from 1 for the first strategy to 0 for the last. Scripts use it to draw earlier strategies larger, so that they
# still show when later ones are drawn on top of them.
bulk(i) = (strategies - i) / max(strategies - 1., 1)
# Strategy i is drawn with linetype i. This sets the width of its line and the size of its marker from two expressions
# in i. A `plot` command leaves both alone, so that the user's `set linetype` can change them.
set_strokes(thickness, size) = sprintf('set for [i = 1:strategies] linetype i linewidth %s pointsize %s', \
                                       thickness, size)
set for [i = 1:strategies] linetype i pointsize marker_unit

# -- The heading and the key. Afterwards, `top` is the height at which the plot may start. --

top = height - 0.3 * em
title_lines = line_count(title, letters(1.15))
do for [k = 1:title_lines] {
    wrapped_title = wrapped_title.(k > 1 ? "\n" : '').wrapped(title, letters(1.15), k)
}
set label title_tag wrapped_title font bold_font textcolor rgb ink at screen sx(em / 2), sy(top - line / 2)
top = top - max(title_lines, sets_title) * line - max(title_lines - 1, 0) * 0.2 * em
do for [k = 1:line_count(subtitle, letters(small))] {
    set label wrapped(subtitle, letters(small), k) font small_font textcolor rgb muted \
        at screen sx(em / 2), sy(top - line / 2)
    top = top - line
}

# An asterisk marks a strategy whose memory results come from a model.
shown_name(i) = shorten(strategy[i], 24).(modelled[i] ? '*' : '')
modelled_note = (sum [i = 1:strategies] modelled[i]) ? '* A model. ' : ''

# If the settings have `set key` or `unset key`, gnuplot's own key takes the place of this one.
if (key ne 'none' && !sets_key) {
    sample = key eq 'lines' ? 2.2 * em : em
    at = em / 2; top = top - 0.2 * em
    do for [i = 1:strategies] {
        entry = sample + 0.35 * em + strlen(shown_name(i)) * letter
        if (at + entry > width && i > 1) { at = em / 2; top = top - line }
        y = sy(top - line / 2)
        if (key eq 'lines') {
            set arrow from screen sx(at), y to screen sx(at + sample), y nohead linetype i
        }
        set label '' at screen sx(at + sample / 2), y front point linetype i pointsize marker_unit
        set label shown_name(i) at screen sx(at + sample + 0.35 * em), y textcolor rgb ink
        at = at + entry + em
    }
    top = top - line
}
top = top - 0.7 * em
right = width - em
