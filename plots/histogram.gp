# ---- histogram.gp ----
# Draws the distribution of string lengths in an input. The data has a row for each bin: its shortest length, its
# longest length, and the number of strings in it.

# Common strings hold up to 15 or 23 bytes without allocating. A dashed line marks each limit.
array limit[2] = [15, 23]

stats data using 3 nooutput
total = STATS_sum; tallest = 100. * STATS_max / total
stats data using 2 nooutput
longest = max(STATS_max, 32)
# Returns the x coordinate of a length. Each length up to 64 has its own bin, and then the bins double in width.
place(length) = length <= 64.5 ? length : 64.5 + 4 * log(length / 64.5) / log(2)

note = 'Dashed: common inline limits, with the share that fits. ' \
       .(longest > 64 ? 'Darker bins double in width.' : '')
eval footnote
left = 4.4 * em
base = bottom + line + 1.9 * em
eval panel(left, right, base, top)
eval linear_axis('y', 0, 1.3 * tallest, tic_step(1.3 * tallest, (top - base) / (2 * em)))
end = place(longest + 0.5) + 1
per_length = (right - left) / (end + 1)
step = per_length * 8 > 2.2 * em ? 8 : 16
set xrange [-1:end]
eval no_tics('x')
set for [k = 0:64:step] xtics add (sprintf('%d', k) k)
doublings = ceil(4.2 * em / (4 * per_length))
set for [k = 6 + doublings:30:doublings] xtics add (sprintf('%d', 2**k) place(2**k + 0.5))
eval x_caption('"length (bytes)"', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('"share of strings (%)"', 1.1 * em, (base + top) / 2)

do for [k = 1:|limit|] {
    stats [*:*][*:*] data using ($2 <= limit[k] ? $3 : 0) nooutput
    y = top - (k - 0.5) * line
    set arrow from limit[k] + 0.5, graph 0 to first limit[k] + 0.5, screen sy(y + line / 2) nohead front \
        dashtype 2 linecolor rgb ink
    set label sprintf(' ≤ %d: %.1f%%', limit[k], 100. * STATS_sum / total) front textcolor rgb ink \
        at first limit[k] + 0.5, screen sy(y)
}

plot data using 1:(0):(place($1 - 0.5) + 0.08):(place($2 + 0.5) - 0.08):(0):(100. * $3 / total) \
         :($2 > 64 ? 0x3d4f63 : 0x8199b3) with boxxyerror fillcolor rgb variable fillstyle solid noborder
