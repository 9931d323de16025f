# slotwise plot keeps this script once you have edited it. (90b55ab44670)
# Cycles with the tile in fast memory. Cycles. Setting: local in sram, private in sram, machine vliw4-memories, work-group size 16x16, method auto, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" cycles.gp
width = 3.40 # inches
height = 2.13
data = 'cycles.dat'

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
set output 'cycles.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Cycles (log scale)'
set logscale y
set yrange [36004.3:6.21438e+06]
set ytics ('10k' 10000, '20k' 20000, '50k' 50000, '100k' 100000, '200k' 200000, '500k' 500000, '1M' 1000000, '2M' 2000000, '5M' 5000000)
set xrange [56.32:263.68]
set xtics ('64' 64, \
    '128' 128, \
    '256' 256)
set xlabel 'Side of the matrix'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'direct', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'tiled'
