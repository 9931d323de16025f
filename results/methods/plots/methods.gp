# slotwise plot keeps this script once you have edited it. (40b8811d6b23)
# Speedup over the best scalar code (urisc, method auto, at the fastest of the group sizes 1, 2, 4, 8, 16). Setting: benchmark one of 10, machine urisc-simd, scheduler auto. Each figure is of the fastest work-group size.
# To draw it: gnuplot -e "format='pdf'" methods.gp
width = 7.00 # inches
height = 2.62
data = 'methods.dat'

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
set output 'methods.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over best scalar'
set yrange [0:4.47316]
set ytics ('0' 0, '1' 1, '2' 2, '3' 3, '4' 4)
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
    'geomean' 10)
set xtics scale 0
set xtics rotate by 40 right
set bmargin 5.0
set rmargin 1.5
set label '' at graph 0.5, screen 0 center offset 0, 0.7

plot data index 0 using ($1 -0.3333):2:(0.1333) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title 'plain', \
    data index 1 using ($1 -0.2000):2:(0.1333) with boxes linewidth 0.4 fillcolor '#E69F00' fillstyle solid 1 border linecolor 'black' title 'loops', \
    data index 2 using ($1 -0.0667):2:(0.1333) with boxes linewidth 0.4 fillcolor '#009E73' fillstyle solid 1 border linecolor 'black' title 'unroll', \
    data index 3 using ($1 +0.0667):2:(0.1333) with boxes linewidth 0.4 fillcolor '#CC79A7' fillstyle solid 1 border linecolor 'black' title 'replicate', \
    data index 4 using ($1 +0.2000):2:(0.1333) with boxes linewidth 0.4 fillcolor '#000000' fillstyle solid 1 border linecolor 'black' title 'wfv', \
    data index 5 using ($1 +0.3333):2:(0.1333) with boxes linewidth 0.4 fillcolor '#56B4E9' fillstyle solid 1 border linecolor 'black' title 'auto', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
