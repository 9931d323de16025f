# slotwise plot keeps this script once you have edited it. (494f60f450ff)
# susan on metal
# To draw it: gnuplot -e "format='pdf'" metal-mesh.gp
width = 4.60 # inches
height = 4.00
data = 'metal-mesh.dat'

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
set output 'metal-mesh.' . format

set title 'susan on metal'
unset border
unset xtics
unset ytics
unset key
set size ratio -1
set xrange [-0.2:2.80]
set yrange [2.80:-0.2]
set cbrange [0:100]
set palette defined (0 '#dddddd', 10 '#F0E442', 50 '#E69F00', 100 '#B02000')
set cblabel '% of cycles: a link carries a flit, a core computes'
set style fill solid 1 noborder
plot data index 0 using 1:2:(0.22):(0.22):3 with boxxyerror linecolor palette, \
    data index 1 using 1:2:3:4:5 with vectors head filled size first 0.06, 30 fixed linewidth 2.6 linecolor palette, \
    data index 0 using 1:2:4 with labels
