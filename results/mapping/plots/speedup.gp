# slotwise plot keeps this script once you have edited it. (ce8da221199b)
# Speedup over flat mapping. Setting: machine vliw4-memories, method auto, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" speedup.gp
width = 3.40 # inches
height = 2.74
data = 'speedup.dat'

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
set output 'speedup.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 3 Left reverse samplen 1.2 width -0.5
set tmargin 4.1
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over flat mapping'
set yrange [0:3.78993]
set ytics ('0' 0, '1' 1, '2' 2, '3' 3)
set xrange [-0.6:5.6]
set xtics ('convolve' 0, \
    'reduce' 1, \
    'sgemm' 2, \
    'susan' 3, \
    'transpose' 4, \
    'geomean' 5)
set xtics scale 0
set xtics rotate by 40 right
set bmargin 3.9
set rmargin 1.5
set label '' at graph 0.5, screen 0 center offset 0, 0.7

plot data index 0 using ($1 -0.2667):2:(0.2667) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title 'flat mapping', \
    data index 1 using ($1 +0.0000):2:(0.2667) with boxes linewidth 0.4 fillcolor '#E69F00' fillstyle solid 1 border linecolor 'black' title 'private in sram', \
    data index 2 using ($1 +0.2667):2:(0.2667) with boxes linewidth 0.4 fillcolor '#009E73' fillstyle solid 1 border linecolor 'black' title 'private in sram, local in sram, constant in rom', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
