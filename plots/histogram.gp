# ---- histogram.gp ----
# Draws the distribution of string lengths in an input. The data has a row for each bin: its shortest length, its
# longest length, and the number of strings in it.

# Common strings hold up to 15 or 23 bytes without allocating. A dashed line marks each limit.
array limit[2] = [15, 23]

stats data using 3 nooutput
total = STATS_sum
stats data using 2 nooutput
longest = max(STATS_max, 32)
# Each length up to 64 has its own bin, and then the bins double in width. The scale gives those equal room.
own_forward(length) = length <= 64.5 ? length : 64.5 + 4 * log(length / 64.5) / log(2)
own_inverse(d) = d <= 64.5 ? d : 64.5 * 2**((d - 64.5) / 4)

note = 'Dashed: common inline limits, with the share that fits. ' \
       .(longest > 64 ? 'Darker bins double in width.' : '')
eval footnote
left = 4.4 * em
base = bottom + line + 1.9 * em
eval place_panel(left, right, base, top)

eval forget; eval scan(1); eval scan(2)
x_scale = scale_of('x', 'own')
eval axis_between('x', x_scale, x_scale eq 'log' ? 0.5 : -1., own_inverse(own_forward(longest + 0.5) + 1), \
                  (right - left) / (4 * em))
if (x_scale eq 'own' && (!has_range('x') || x_to > 64)) {
    per_length = (right - left) / (own_forward(x_to) - own_forward(x_from))
    step = per_length * 8 > 2.2 * em ? 8 : 16
    eval no_tics('x')
    set for [k = 0:64:step] xtics add (sprintf('%d', k) k)
    doublings = ceil(4.2 * em / (4 * per_length))
    set for [k = 6 + doublings:30:doublings] xtics add (sprintf('%d', 2**k) 2**k + 0.5)
}

divisor = total / 100.
is_row_shown(unused) = within('x', column(1)) || within('x', column(2))
eval forget; eval scan(3)
y_scale = scale_of('y', 'linear')
eval axis_between('y', y_scale, y_scale eq 'log' ? log_low(0) / 2 : 0., (y_scale eq 'log' ? 5 : 1.3) * log_high(0), \
                  (top - base) / (2 * em))
x_text = 'length (bytes)'.scale_text('x', x_scale)
y_text = 'share of strings (%)'.scale_text('y', y_scale)
eval x_caption('x_text', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_text', 1.1 * em, (base + top) / 2)

do for [k = 1:|limit|] {
    if (!within('x', limit[k] + 0.5)) { continue }
    stats [*:*][*:*] data using ($2 <= limit[k] ? $3 : 0) nooutput
    y = top - (k - 0.5) * line
    set arrow from limit[k] + 0.5, graph 0 to first limit[k] + 0.5, screen sy(y + line / 2) nohead front \
        dashtype 2 linecolor rgb ink
    set label sprintf(' ≤ %d: %.1f%%', limit[k], 100. * STATS_sum / total) front textcolor rgb ink \
        at first limit[k] + 0.5, screen sy(y)
}

# Moves the edge of a bin a little, to leave a gap between bins.
edge(length, gap) = max(x_from, own_inverse(own_forward(length) + gap))
eval apply_settings
plot data using (x_from):(y_from):(edge($1 - 0.5, 0.08)):(edge($2 + 0.5, -0.08)):(y_from):(max(y_from, $3 / divisor)) \
         :($2 > 64 ? 0x3d4f63 : 0x8199b3) with boxxyerror fillcolor rgb variable fillstyle solid noborder
