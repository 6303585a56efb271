# ---- axes.gp ----
# Defines the panels and axes that every figure is made of. A script plots plain values, and draws each panel thus:
#
#     eval place_panel(left, right, base, top)
#     eval forget; eval scan(3)              # finds the extent of column 3
#     eval axis('y', 'log', room)            # and likewise for 'x'
#     eval y_caption('y_text', em, (base + top) / 2)
#     eval apply_settings
#     plot ...
#     eval next_panel                        # if there is another
#
# The ranges and scales that the user's settings choose (see settings.gp) replace those that the script asks for.
# In this file `a` is 'x' or 'y', and `room` is how many tic labels would fit along the axis.

# -- What the settings choose for the current panel --

entry_in(a, number) = 2 * min(number, tried_panels) - (a eq 'x')
entry_of(a) = entry_in(a, panel)
same(u, v) = u == v || !known(u) && !known(v)
# A script sets `other_quantity` to 'x' or 'y' if that axis measures something else than it does in the first panel.
# The panel then ignores a range or a caption that is not given for this panel in particular.
other_quantity = ''
ignores_range(a) = other_quantity eq a && same(chosen_start[entry_of(a)], chosen_start[entry_in(a, 1)]) \
                                       && same(chosen_end[entry_of(a)], chosen_end[entry_in(a, 1)])
is_reversed(a) = !ignores_range(a) && chosen_start[entry_of(a)] > chosen_end[entry_of(a)]
# The ends of the chosen range. An open end is NaN, with which every comparison is false.
chosen_low(a) = ignores_range(a) ? NaN : is_reversed(a) ? chosen_end[entry_of(a)] : chosen_start[entry_of(a)]
chosen_high(a) = ignores_range(a) ? NaN : is_reversed(a) ? chosen_start[entry_of(a)] : chosen_end[entry_of(a)]
has_range(a) = known(chosen_low(a)) || known(chosen_high(a))
within(a, v) = !(v < chosen_low(a) || v > chosen_high(a))
scale_of(a, preferred) = chosen_scale[entry_of(a)] ne '' ? chosen_scale[entry_of(a)] : preferred

# -- The extent of the data --

# `eval scan(c)` updates `low`, `high` and `least` (the smallest value above zero) from column c of the data, divided by
# `divisor`. `eval forget` resets them, and `high` stays negative if the column has no numbers. A script may redefine
# is_row_shown, so that the y axis fits only the rows that lie in the x range.
divisor = 1.
is_row_shown(unused) = 1
forget = 'low = 1e300; least = 1e300; high = -1; within_x = 0; within_y = 0'
see(v) = (low = min(low, v), high = max(high, v), least = v > 0 ? min(least, v) : least, \
          within_x = within_x || within('x', v), within_y = within_y || within('y', v), 0)
scan(c) = sprintf( \
    'stats [*:*][*:*] data using (valid(%d) && is_row_shown(0) ? see(column(%d) / divisor) : 0) nooutput', c, c)

# -- Scales --

# A scale is 'linear', 'log', 'log1p' (like log, but it can show zero) or 'own', for which the script defines
# own_forward and own_inverse. forward() converts a value to a distance along the axis, and inverse() converts back.
forward(s, v) = s eq 'log' ? log10(v) : s eq 'log1p' ? log10(1. + v) : s eq 'own' ? own_forward(v) : real(v)
inverse(s, d) = s eq 'log' ? 10.**d : s eq 'log1p' ? 10.**d - 1 : s eq 'own' ? own_inverse(d) : d
set_scale(a, s) = s eq 'linear' ? '' : s eq 'log' ? 'set logscale '.a \
                : sprintf('set nonlinear %s via forward("%s", %s) inverse inverse("%s", %s)', a, s, a, s, a)
# Returns a value for the y axis, or NaN if it is a zero that a log scale cannot show.
plottable(v) = v > 0 || y_scale ne 'log' ? v : NaN
# Returns what an axis's caption says of its scale.
scale_text(a, s) = s eq 'log' ? ', log scale' : s eq 'log1p' ? ', log(1+'.a.') scale' : ''

# -- Tics --

# Replaces the tics of an axis by one that is far outside its range, so that others can be added.
no_tics(a) = sprintf('set %stics ("" 1e300); ', a)
# A value with more than three significant digits is written in full.
tic_label(v) = sprintf('%.8e', v)[5:10] eq '000000' ? si(v) : sprintf('%.9g', v)
# Returns commands that put a tic at the variable `tic` if it lies between `from` and `to`. The tic has no label of its
# own if the settings choose a format.
add_tic(a, from, to) = sprintf('if (tic >= %.9e && tic <= %.9e) { set %stics add (%s tic) }', \
                               from - 1e-8 * abs(from), to + 1e-8 * abs(to), a, sets_format ? '' : 'tic_label(tic)')

round_up(v, unit) = unit * (v <= unit ? 1 : v <= 2 * unit ? 2 : v <= 5 * unit ? 5 : 10)
tic_step(span, room) = round_up(real(span) / min(max(room, 1), 8), \
                                10. ** floor(log10(real(span) / min(max(room, 1), 8))))
tics_every(a, from, to, step) = sprintf('do for [k = 0:%d] { tic = (k + %.1f) * %e; %s }', \
    ceil((to - from) / step) + 1, floor(max(from, 0) / step), step, add_tic(a, from, to))
linear_tics(a, from, to, room) = tics_every(a, from, to, tic_step(to - from, room))

mantissas(decades, room) = room > 9 * decades ? '1 1.5 2 3 5 7' : room > 2.6 * decades || decades < 1.2 ? '1 2 5' : '1'
log_tics(a, from, to, room) = to < 3 * from ? linear_tics(a, from, to, 0.6 * room) : sprintf( \
    'do for [m in "%s"] { do for [e = %d:%d:%d] { tic = m * 10.**e; %s } }', mantissas(log10(to / from), room), \
    floor(log10(from)), ceil(log10(to)), ceil(log10(to / from) / max(room, 1)), add_tic(a, from, to))

decade_step(to, room) = ceil(log10(1. + to) / max(room, 1))
log1p_tics(a, from, to, room) = from >= 1 ? log_tics(a, from, to, room) \
    : to < 10 ? linear_tics(a, from, to, room / 2.) \
    : sprintf('tic = 0; %s; do for [e = %d:15:%d] { tic = 10.**e; %s }', add_tic(a, from, to), \
              room > 3 * log10(1. + to) ? 0 : decade_step(to, room), decade_step(to, room), add_tic(a, from, to))

tics(a, s, from, to, room) = no_tics(a).(s eq 'log' ? log_tics(a, from, to, room) \
    : s eq 'log1p' ? log1p_tics(a, from, to, room) : linear_tics(a, from, to, room))

# -- Axes. Each function sets x_scale, x_from and x_to, or the same for y, and apply_settings passes them to gnuplot. --

set_axis(a, s, from, to) = sprintf('%s_scale = "%s"; %s_from = %.15e; %s_to = %.15e; ', a, s, a, from, a, to)

# Each returns how far along its axis a value lies, from 0 to 1.
fraction(s, from, to, v) = (forward(s, v) - forward(s, from)) / (forward(s, to) - forward(s, from))
fraction_of_x(v) = fraction(x_scale, x_from, x_to, v)
fraction_of_y(v) = fraction(y_scale, y_from, y_to, v)

# A range that cannot be shown is an error if it was given on strlab's command line, and otherwise only a warning.
complain(a) = strstrt(checked_axes, a) ? refuse : 'print "Warning: ".problem'
check_scale(a, s) = s eq 'log' && (chosen_low(a) <= 0 || chosen_high(a) <= 0) || s eq 'log1p' && chosen_low(a) <= -1 \
    ? sprintf('problem = "the %s axis has a log scale, so its range cannot reach %s. ' \
              .'Raise the low end or leave it open, or put \"unset logscale %s\" in a style file"; eval refuse; ', \
              a, s eq 'log' ? 'zero' : '-1', a) : ''
check_range(a) = !has_range(a) || value('within_'.a) || high < 0 ? '' \
    : sprintf('problem = "the %s range holds no data; the values run from %.6g to %.6g"; eval complain("%s"); ', \
              a, low, high, a)

# The chosen ends replace the script's. An open end stays on its own side of the chosen one.
final_from(a, s, from) = known(chosen_low(a)) ? chosen_low(a) \
                       : from >= chosen_high(a) ? inverse(s, forward(s, chosen_high(a)) - 1) : from
final_to(a, s, to) = known(chosen_high(a)) ? chosen_high(a) \
                   : to <= chosen_low(a) ? inverse(s, forward(s, chosen_low(a)) + 1) : to
# Makes an axis with the scale `s`, which must come from scale_of, for the values that were last scanned.
axis_between(a, s, from, to, room) = check_scale(a, s) ne '' ? check_scale(a, s) : check_range(a) \
    .set_axis(a, s, final_from(a, s, from), final_to(a, s, to)) \
    .tics(a, s, final_from(a, s, from), final_to(a, s, to), room)

# gnuplot's functions must have an argument, hence `unused`.
# A log axis spans at least a factor of three, so that noise looks small. The other scales start just below zero.
log_low(unused) = high > 0 ? min(least, high) : 1.
log_high(unused) = high > 0 ? high : 10.
log_margin(decades) = 10.**max(0.06 * decades, (0.55 - decades) / 2)
plain_high(a) = chosen_high(a) > 0 ? chosen_high(a) : high > 0 ? high : 1.
with_margins(a, s, room) = s eq 'log' \
    ? axis_between(a, s, log_low(0) / log_margin(log10(log_high(0) / log_low(0))), \
                         log_high(0) * log_margin(log10(log_high(0) / log_low(0))), room) \
    : axis_between(a, s, inverse(s, -0.06 * forward(s, plain_high(a))), \
                         inverse(s, 1.08 * forward(s, plain_high(a))), room)
# Makes an axis that suits the values that were last scanned.
axis(a, preferred, room) = with_margins(a, scale_of(a, preferred), room)

# bar_axis is an x axis for bars, of which the longest takes up `share` of the axis.
bars_from(s, from, share, room) = axis_between('x', s, from, \
    inverse(s, forward(s, from) + (forward(s, high > 0 ? high : 1.) - forward(s, from)) / share), room)
bar_axis(share, room) = scale_of('x', 'linear') eq 'log' ? bars_from('log', log_low(0) / 2, share, room) \
                                                         : bars_from('linear', 0., share, room)

# ratio_axis is a y axis for ratios. It includes 1, and may span little, since 10% is a large difference here.
ratio_values(decades) = decades < 0.35 ? '.5 .6 .7 .8 .9 1 1.1 1.2 1.4 1.6 1.8 2' \
                      : decades < 0.8 ? '.2 .3 .5 .7 1 1.4 2 3 5' : '.05 .1 .2 .5 1 2 5 10 20'
ratio_tics(decades, room) = has_range('y') || y_scale ne 'log' || decades > 1.4 || room < 5 && decades > 0.9 ? '' \
    : no_tics('y').sprintf('do for [m in "%s"] { tic = m + 0.; %s }', \
                           ratio_values(decades * max(1, 7. / room)), add_tic('y', y_from, y_to))
ratio_margin(from, to) = 10.**max(0.07 * log10(to / from), (0.16 - log10(to / from)) / 2)
ratios_between(from, to, room) = axis_between('y', scale_of('y', 'log'), from / ratio_margin(from, to), \
                                              to * ratio_margin(from, to), room)
ratio_axis(room) = ratios_between(min(least, 1.), max(high, 1.), room) \
    .sprintf('; eval ratio_tics(log10(abs(y_to / max(y_from, 1e-30))), %f); if (within("y", 1)) { \
              set arrow from graph 0, first 1 to graph 1, first 1 nohead back linecolor rgb muted }', room)

# Makes an axis whose positions are not values, such as a row for each strategy. It takes no range or scale, and
# `reason` says why. The script adds the tics.
fixed_axis(a, from, to, reason) = (!has_range(a) ? '' \
    : sprintf('problem = "the %s axis takes no range, since %s"; eval complain("%s"); ', a, reason, a)) \
    .set_axis(a, 'linear', from, to).no_tics(a).sprintf('fixed_axes = fixed_axes."%s"', a)
fixed_axes = ''

# -- Panels --

# Sets the left, right, bottom and top edges of the next plot, in pixels.
place_panel(l, r, b, t) = sprintf('set margins at screen %f, at screen %f, at screen %f, at screen %f', \
                                  sx(l), sx(max(r, l + 2)), sy(b), sy(max(t, b + 2)))
# x_caption and y_caption take the name of a variable, and not its text, so that the text is never run as a command.
caption(a, text, x, y) = sprintf( \
    'captioned = captioned."%s"; %s_caption_text = %s; set label %s_tag %s center textcolor rgb ink at screen %f, %f', \
    a, a, text, a, text, sx(x), sy(y))
x_caption(text, x, y) = caption('x', text, x, y)
y_caption(text, x, y) = caption('y', text, x, y).' rotate by 90'
captioned = ''
no_data(text) = sprintf('set label "%s" center textcolor rgb muted at graph 0.5, 0.5 front', text)

# The settings may leave an end of a range open, or set what this panel does not have. finish_axis tidies up after them.
runs_backwards(a) = is_reversed(a) && !strstrt(fixed_axes, a)
finish_axis(a) = (strstrt(fixed_axes, a) ? 'unset logscale '.a.'; ' : '') \
    .sprintf('set %srange [%s_%s:%s_%s]; ', a, a, runs_backwards(a) ? 'to' : 'from', \
                                               a, runs_backwards(a) ? 'from' : 'to') \
    .(!strstrt(captioned, a) ? sprintf('unset label %s_tag', a) \
      : other_quantity eq a && !tests_panel ? sprintf('set label %s_tag %s_caption_text', a, a) : '')
apply_settings = 'set xrange [x_from:x_to]; set yrange [y_from:y_to]; \
    eval set_scale("x", x_scale); eval set_scale("y", y_scale); \
    eval run_settings; width = image_width; height = image_height; \
    eval finish_axis("x"); eval finish_axis("y"); \
    if (panel > 1) { unset label title_tag; unset key }'
next_panel = 'unset label; unset arrow; unset object; unset logscale; unset nonlinear x; unset nonlinear y; \
    panel = panel + 1; captioned = ""; fixed_axes = ""; other_quantity = ""'
