# slotwise plot keeps this script once you have edited it. (d8939cd82648)
# Useful bytes a cycle, relative to a stride of 1. Speedup over stride 1. Setting: benchmark strided, machine vliw4-memories, work-group size 16, method auto, scheduler auto, private in sram, global in sram.
# To draw it: gnuplot -e "format='pdf'" bandwidth.gp
width = 3.40 # inches
height = 2.13
data = 'bandwidth.dat'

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
set output 'bandwidth.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over stride 1'
set yrange [0:1.06146]
set ytics ('0' 0, '0.2' 0.2, '0.4' 0.4, '0.6' 0.6, '0.8' 0.8, '1' 1)
set xrange [0.4:16.6]
set xtics ('1' 1, \
    '2' 2, \
    '3' 3, \
    '4' 4, \
    '5' 5, \
    '6' 6, \
    '7' 7, \
    '8' 8, \
    '9' 9, \
    '10' 10, \
    '12' 12, \
    '14' 14, \
    '16' 16)
set xlabel 'Stride'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'input in dram', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'input in sram', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
