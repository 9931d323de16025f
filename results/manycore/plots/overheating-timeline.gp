# slotwise plot keeps this script once you have edited it. (8599921a083e)
# susan on metal
# To draw it: gnuplot -e "format='pdf'" overheating-timeline.gp
width = 7.00 # inches
height = 3.16
data = 'overheating-timeline.dat'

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
set output 'overheating-timeline.' . format

set title 'susan on metal'
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set key outside bottom center horizontal samplen 1
set xlabel 'Cycle'
set format x '%.0f'
set ylabel 'Share of the cores of each node'
set xrange [0:33078]
set yrange [8.5:-0.5]
set ytics 0, 1
set ytics add ('master' 0)
set style fill solid 1 noborder
plot data index 0 using 1:3:1:2:3:4 with boxxyerror linecolor '#0072B2' title 'compute', \
 data index 1 using 1:3:1:2:3:4 with boxxyerror linecolor '#E69F00' title 'transfer', \
 data index 2 using 1:3:1:2:3:4 with boxxyerror linecolor '#CC79A7' title 'barrier', \
 data index 3 using 1:3:1:2:3:4 with boxxyerror linecolor '#555555' title 'off'
