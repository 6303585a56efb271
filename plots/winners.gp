# ---- winners.gp ----
# Draws a grid over two parameters, whose tiles show the fastest strategy. The data has a row for each winner of each
# tile: column, row, strategy, position among those tied, how many are tied, and the runner-up's time over the winner's.

note = 'Numbers: runner-up’s time over winner’s. Grey: too close to call. '.modelled_note.gaps
eval footnote
columns = |x_label|; rows = |y_label|
x_longest = 0; y_longest = 0
do for [s = 1:columns] { x_longest = max(x_longest, strlen(x_label[s])) }
do for [s = 1:rows] { y_longest = max(y_longest, strlen(y_label[s])) }
left = 2.8 * em + y_longest * letter
tile_width = (right - left) / columns
crowded = x_longest * letter + 0.2 * em > tile_width
base = bottom + line + (crowded ? x_longest * letter + 0.9 * em : 1.9 * em)
tile_height = (top - base) / rows

eval place_panel(left, right, base, top)
unset grid; unset border
set tics scale 0
reason = 'the figure is a grid of tiles; select its columns and rows with -p'
eval fixed_axis('x', 0.5, columns + 0.5, reason); eval fixed_axis('y', 0.5, rows + 0.5, reason)
if (crowded) { set xtics rotate by 90 right offset 0, 0 }
set for [s = 1:columns:ceil(1.1 * em / max(tile_width, 1))] xtics add (literal(x_label[s]) s)
set for [s = 1:rows:ceil(1.1 * em / max(tile_height, 1))] ytics add (literal(y_label[s]) s)
eval x_caption('x_title', (left + right) / 2, bottom + 0.6 * line)
eval y_caption('y_title', em, (base + top) / 2)

numbered = tile_width > 2.7 * em && tile_height > 2.3 * em
lead(v) = v < 1.095 ? sprintf('%.2f×', v) : v < 9.95 ? sprintf('%.1f×', v) : si(floor(v + 0.5)).'×'
# If several strategies tie, their markers are arranged in rows within the tile.
per_row(tied) = min(tied, max(2, floor(tile_width / em) - 1))
tie_rows(tied) = ceil(real(tied) / per_row(tied))
shift_x(k, tied) = (int(k) % int(per_row(tied)) - (per_row(tied) - 1) / 2.) * min(em / tile_width, 0.45)
shift_y(k, tied) = tied == 1 ? (numbered ? 0.55 * em / tile_height : 0) \
    : ((tie_rows(tied) - 1) / 2. - floor(k / per_row(tied))) * min(em / tile_height, 0.9 / tie_rows(tied))

# The numbers are printed by `set label`, because gnuplot's `with labels` crashes on missing data.
array number[columns * rows]
do for [t = 1:|number|] { number[t] = '' }
stats [*:*][*:*] data using (t = int(($2 - 1) * columns + $1), \
                             number[t] = $5 == 1 && valid(6) ? lead($6) : '', 0) nooutput
if (numbered) {
    set for [t = 1:|number|] label number[t] center front font small_font textcolor rgb ink \
        at (t - 1) % columns + 1, (t - 1) / columns + 1 - 0.55 * em / tile_height
}

eval apply_settings
plot data using 1:($5 > 1 && $4 == 0 ? $2 : NaN):(0.48):(0.47) \
         with boxxyerror fillcolor rgb '#ededed' fillstyle solid noborder, \
     for [i = 1:strategies] data using 1:($3 == i && $5 == 1 ? $2 : NaN):(0.48):(0.47) \
         with boxxyerror linetype i fillstyle transparent solid 0.3 noborder, \
     for [i = 1:strategies] data using ($1 + shift_x($4, $5)):($3 == i ? $2 + shift_y($4, $5) : NaN) \
         with points linetype i title shown_name(i)
