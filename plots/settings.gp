# ---- settings.gp ----
# Reads the user's own gnuplot commands from the block $settings. It runs them once now, for the variables that they
# assign and to find out which ranges and scales they choose. They run again just before each panel is plotted, so that
# they override the stock scripts. A strategy is one of the string implementations that a figure compares.

set encoding utf8
min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b
# False for NaN, which is not equal to itself.
known(v) = v == v
# `eval refuse` stops with the message in the variable `problem`. strlab looks for the prefix.
refuse = 'set print; print "Cannot draw: ".problem; exit status 2'

# The settings may assign these. `font` is a family, a size in points, or both, such as 'Times,10'.
font = ''
ink = '#222222'; muted = '#5f5f5f'; faint = '#e4e4e4'

strategies = 0
if (exists('strategy')) { strategies = |strategy| }
# Returns the linetype that draws the named strategy, or an unused one if the figure does not show that strategy.
position_of(text) = sum [nth = 1:strategies] (strategy[nth] eq text ? nth : 0)
linetype_of(text) = position_of(text) ? int(position_of(text)) : strategies + 1

# -- Translating one statement --

# The title and the captions of the axes are labels with these tags, since only a label can be placed exactly.
title_tag = 9001; x_tag = 9002; y_tag = 9003
# style.gp fills this in with the variable `title`, broken into lines.
wrapped_title = ''

# gnuplot lets a keyword be abbreviated, down to `shortest` letters.
is_word(s, n, full, shortest) = strlen(word(s, n)) >= shortest && strstrt(full, word(s, n)) == 1
sets(s, option, shortest) = (is_word(s, 1, 'set', 2) || is_word(s, 1, 'unset', 3)) && is_word(s, 2, option, shortest)
after(s, text) = s[strstrt(s, text) + strlen(text):*]
arguments(s) = after(after(s, word(s, 1)), word(s, 2))
as_label(s, tag) = word(s, 1).sprintf(' label %d ', tag) \
    .(words(s) == 2 && is_word(s, 1, 'set', 2) ? '""' : arguments(s))
# The user's numbered labels and arrows are renumbered, so that they do not replace those of the stock scripts.
has_tag(s) = (sets(s, 'label', 3) || sets(s, 'arrow', 2)) && words(s) > 2 \
    && strstrt('123456789', (word(s, 3).' ')[1:1])
translate(s) = sets(s, 'title', 3) ? as_label(s, title_tag) \
             : sets(s, 'xlabel', 2) ? as_label(s, x_tag) \
             : sets(s, 'ylabel', 2) ? as_label(s, y_tag) \
             : has_tag(s) ? word(s, 1).' '.word(s, 2).' 5000 + '.arguments(s) \
             : sets(s, 'termoption', 5) && word(s, 3) eq 'font' ? 'font = '.after(s, 'font') \
             : word(s, 1) eq 'reset' ? '' : s
takes_over(s) = sets(s, 'terminal', 1) || sets(s, 'output', 1) || sets(s, 'multiplot', 5) \
    || word(s, 1) eq 'plot' || word(s, 1) eq 'splot' || word(s, 1) eq 'replot'

# `eval end_statement` notes what the variable `statement` does, and appends its translation to `pending`.
sets_key = 0; sets_format = 0; sets_title = 0; tests_panel = 0
end_statement = 'if (takes_over(statement)) { \
        problem = "the settings may not plot, or choose the terminal or the output, as this does: ".statement \
                  ."\nUse --format and --size, and for a font: set termoption font \"Times,10\""; eval refuse }; \
    sets_key = sets_key || sets(statement, "key", 1); \
    if (sets(statement, "title", 3)) { \
        sets_title = is_word(statement, 1, "set", 2); title = sets_title ? title : "" }; \
    sets_format = sets_format || sets(statement, "format", 2) || strstrt(statement, "tics format"); \
    tests_panel = tests_panel || strstrt(statement, "panel") && !strstrt(statement, "label"); \
    pending = pending.translate(statement); statement = ""'

# -- Dividing the block into commands --

# gnuplot 5.4 cannot load a block, and `eval` takes only one line. So comments are dropped here, and the lines of a
# command that is continued by a backslash or by braces are joined. `eval run_settings` then runs every command.
array command[|$settings| + 1]
commands = 0; run_settings = ''
pending = ''; statement = ''; source_line = ''; depth = 0
do for [n = 1:|$settings| + 1] {
    source_line = source_line.(n <= |$settings| ? $settings[n] : '')
    last = strlen(source_line)
    if (last > 0 && source_line[last:last] eq "\\") { source_line = source_line[1:last - 1]; continue }
    quote = ''; escaped = 0
    do for [k = 1:last] {
        symbol = source_line[k:k]
        if (quote eq '' && symbol eq '#') { break }
        if (quote eq '' && strstrt(';{}', symbol)) {
            eval end_statement
            pending = pending.symbol
            depth = depth + (symbol eq '{') - (symbol eq '}')
            continue
        }
        statement = statement.symbol
        if (!escaped && (symbol eq "'" || symbol eq '"')) {
            quote = quote eq '' ? symbol : quote eq symbol ? '' : quote
        }
        escaped = !escaped && quote eq '"' && symbol eq "\\"
    }
    eval end_statement
    source_line = ''
    if (depth > 0) { pending = pending.';'; continue }
    if (words(pending) > 0) {
        commands = commands + 1; command[commands] = pending
        run_settings = run_settings.sprintf('eval command[%d]; ', commands)
    }
    pending = ''
}
if (depth > 0) { problem = 'the settings have a { that is never closed'; eval refuse }

# -- Finding out what the commands choose --

# gnuplot reveals an axis only after a plot, so the settings are tried on plots that draw nothing. trial_plot returns
# commands that plot three values along the axis `a`, and leave that axis's ends in `start` and `end`.
set terminal unknown
$three_rows << END
0
1
2
END
trial_plot(a, values) = 'set autoscale fix; set table $trial; '.sprintf(a eq 'x' \
    ? 'plot [][1:3] $three_rows using (%s):(2); unset table; start = GPVAL_X_MIN; end = GPVAL_X_MAX' \
    : 'plot [1:3] $three_rows using (2):(%s); unset table; start = GPVAL_Y_MIN; end = GPVAL_Y_MAX', values)
# An end that is as extreme as these values after a trial was not chosen.
extremes = 'column(0) > 0 ? 1e30 : 1e-30'
if_chosen(v) = v != 0 && abs(log10(abs(v))) > 29 ? NaN : v

# A range that was set above this point in the script, outside the block, counts as the first of the settings.
end_text(v) = known(if_chosen(v)) ? sprintf('%.15e', v) : '*'
do for [tried_axis in 'x y'] {
    eval trial_plot(tried_axis, extremes)
    if (known(if_chosen(start)) || known(if_chosen(end))) {
        run_settings = sprintf('set %srange [%s:%s]; ', tried_axis, end_text(start), end_text(end)).run_settings
    }
}

# `panel` is the number of the panel that is being drawn, from 1. The settings may test it.
panel = 1
eval run_settings
do for [i = 1:strategies] {
    set linetype i linecolor rgb colour[i] linewidth 1.6 pointtype marker[i] dashtype solid
    if (dashed[i]) { set linetype i dashtype (5, 5) }
}

# These arrays have an entry for the x axis and then the y axis of each panel. A scale is 'log' or 'linear'. What the
# settings leave alone is '' or NaN.
tried_panels = tests_panel ? 12 : 1
array chosen_scale[2 * tried_panels]; array chosen_start[2 * tried_panels]; array chosen_end[2 * tried_panels]
do for [n = 1:2 * tried_panels] { chosen_scale[n] = ''; chosen_start[n] = NaN; chosen_end[n] = NaN }

start_trial = 'reset; set xrange [1e-30:1e30]; set yrange [1e-30:1e30]'
do for [entry = 1:(run_settings ne '' ? 2 * tried_panels : 0)] {
    panel = (entry + 1) / 2
    tried_axis = entry % 2 ? 'x' : 'y'
    # A log axis leaves out the value -1. The settings choose a scale if the axis has the same one from either start.
    log_trials = 0
    do for [starts_as_log = 0:1] {
        eval start_trial
        if (starts_as_log) { set logscale xy }
        eval run_settings
        set autoscale xy
        eval trial_plot(tried_axis, '2 * column(0) - 1')
        log_trials = log_trials + (start > 0)
    }
    chosen_scale[entry] = log_trials == 2 ? 'log' : log_trials == 0 ? 'linear' : ''
    eval start_trial; eval run_settings
    unset logscale
    eval trial_plot(tried_axis, extremes)
    chosen_start[entry] = if_chosen(start); chosen_end[entry] = if_chosen(end)
}
reset
panel = 1
