# slotwise plot keeps this script once you have edited it. (6d1bebb24463)
# Speedup over the best scalar code (urisc, method auto, at the fastest of the sweep's group sizes): geometric mean of 10 benchmarks. Setting: benchmark one of 10, method auto, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" speedup-by-wg.gp
width = 3.40 # inches
height = 2.27
data = 'speedup-by-wg.dat'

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
set output 'speedup-by-wg.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 2 Left reverse samplen 1.2 width -0.5
set tmargin 3.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over best scalar'
set yrange [0:12.1287]
set ytics ('0' 0, '5' 5, '10' 10)
set logscale x 2
set xrange [0.8695652174:18.4]
set xtics ('1' 1, \
    '2' 2, \
    '4' 4, \
    '8' 8, \
    '16' 16)
set xlabel 'Work-group size (log scale)'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'urisc', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'urisc-simd', \
    data index 2 with linespoints linecolor '#009E73' pointtype 9 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'vliw4', \
    data index 3 with linespoints linecolor '#CC79A7' pointtype 13 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'vliw4-simd', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
