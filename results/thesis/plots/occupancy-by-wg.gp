# slotwise plot keeps this script once you have edited it. (21235052cef6)
# Slot occupancy in the kernel. Setting: machine vliw4, method replicate, scheduler list, preset thesis.
# To draw it: gnuplot -e "format='pdf'" occupancy-by-wg.gp
width = 7.00 # inches
height = 2.75
data = 'occupancy-by-wg.dat'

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
set output 'occupancy-by-wg.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 2 Left reverse samplen 1.2 width -0.5
set tmargin 3.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Slot occupancy in' . "\n" . 'the kernel (%)'
set yrange [0:103.538]
set ytics ('0' 0, '20' 20, '40' 40, '60' 60, '80' 80, '100' 100)
set xrange [-0.6:10.6]
set xtics ('cldemo' 0, \
    'power4' 1, \
    'arithm' 2, \
    'vecadd_double' 3, \
    'dot_product' 4, \
    'life' 5, \
    'twister' 6, \
    'transpose' 7, \
    'fft' 8, \
    'scalarwave' 9, \
    'mean' 10)
set xtics scale 0
set xtics rotate by 40 right
set bmargin 5.0
set rmargin 1.5
set label '' at graph 0.5, screen 0 center offset 0, 0.7

plot data index 0 using ($1 -0.3200):2:(0.1600) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title 'work-group size 1', \
    data index 1 using ($1 -0.1600):2:(0.1600) with boxes linewidth 0.4 fillcolor '#E69F00' fillstyle solid 1 border linecolor 'black' title 'work-group size 2', \
    data index 2 using ($1 +0.0000):2:(0.1600) with boxes linewidth 0.4 fillcolor '#009E73' fillstyle solid 1 border linecolor 'black' title 'work-group size 4', \
    data index 3 using ($1 +0.1600):2:(0.1600) with boxes linewidth 0.4 fillcolor '#CC79A7' fillstyle solid 1 border linecolor 'black' title 'work-group size 8', \
    data index 4 using ($1 +0.3200):2:(0.1600) with boxes linewidth 0.4 fillcolor '#000000' fillstyle solid 1 border linecolor 'black' title 'work-group size 16'
