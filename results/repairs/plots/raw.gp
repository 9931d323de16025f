# slotwise plot keeps this script once you have edited it. (445c05eec582)
# Each scheduler's own answers. Cycles: geometric mean of 8 benchmarks. Setting: without repair, machine vliw4-simd, work-group size 8, method auto.
# To draw it: gnuplot -e "format='pdf'" raw.gp
width = 3.40 # inches
height = 2.27
data = 'raw.dat'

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
set output 'raw.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 2 Left reverse samplen 1.2 width -0.5
set tmargin 3.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Cycles'
set yrange [0:43993.9]
set ytics ('0' 0, '10k' 10000, '20k' 20000, '30k' 30000, '40k' 40000)
set logscale x 2
set xrange [6.956521739:36.8]
set xtics ('8' 8, \
    '16' 16, \
    '32' 32)
set xlabel 'Vector registers (log scale)'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'sms', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'ims', \
    data index 2 with linespoints linecolor '#009E73' pointtype 9 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'slack', \
    data index 3 with linespoints linecolor '#CC79A7' pointtype 13 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'stage', \
    data index 4 with linespoints linecolor '#000000' pointtype 11 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'exact'
