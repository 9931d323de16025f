# slotwise plot keeps this script once you have edited it. (f43b59603b94)
# A costly branch, by the percentage of work-items that take it. Speedup over the best scalar code (urisc, method auto, at the fastest of the sweep's group sizes). Setting: benchmark branchy, machine urisc-simd, work-group size 16, method wfv, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" divergence.gp
width = 3.40 # inches
height = 2.13
data = 'divergence.dat'

if (!exists('format')) format = 'svg'
set encoding utf8
if (format eq 'pdf') {
    set terminal pdfcairo size width, height font 'Helvetica,8' fontscale 0.75 noenhanced
    mark = 0.52
}
if (format eq 'png') {
    set terminal pngcairo size 300 * width, 300 * height font 'Helvetica,8' noenhanced \
        fontscale 3.125 linewidth 4
    mark = 2.2
}
if (format eq 'svg') {
    set terminal svg size 144 * width, 156 * height font 'Helvetica,16' noenhanced \
        linewidth 1.6 background 'white'
    mark = 0.75
}
set output 'divergence.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over best scalar'
set yrange [0:16.6106]
set ytics ('0' 0, '5' 5, '10' 10, '15' 15)
set xrange [-4:104]
set xtics ('0' 0, \
    '5' 5, \
    '20' 20, \
    '35' 35, \
    '50' 50, \
    '75' 75, \
    '100' 100)
set xlabel 'Work-items that take the branch (%)'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title '4 lanes', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title '8 lanes', \
    data index 2 with linespoints linecolor '#009E73' pointtype 9 pointsize 1 * mark linewidth 1.3 dashtype 1 title '16 lanes', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
