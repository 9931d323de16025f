# slotwise plot keeps this script once you have edited it. (6376707b4bff)
# Speedup over scheduler list: geometric mean of 20 benchmarks. Setting: work-group size 8, method auto.
# To draw it: gnuplot -e "format='pdf'" schedulers.gp
width = 3.40 # inches
height = 2.41
data = 'schedulers.dat'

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
set output 'schedulers.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 3 Left reverse samplen 1.2 width -0.5
set tmargin 4.1
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over scheduler list'
set yrange [0:1.33452]
set ytics ('0' 0, '0.5' 0.5, '1' 1)
set xrange [-0.6:1.6]
set xtics ('vliw4' 0, \
    'vliw4-simd' 1)
set xtics scale 0
set xlabel 'Machine'

plot data index 0 using ($1 -0.3556):2:(0.0889) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title 'none', \
    data index 1 using ($1 -0.2667):2:(0.0889) with boxes linewidth 0.4 fillcolor '#E69F00' fillstyle solid 1 border linecolor 'black' title 'list', \
    data index 2 using ($1 -0.1778):2:(0.0889) with boxes linewidth 0.4 fillcolor '#009E73' fillstyle solid 1 border linecolor 'black' title 'llvm', \
    data index 3 using ($1 -0.0889):2:(0.0889) with boxes linewidth 0.4 fillcolor '#CC79A7' fillstyle solid 1 border linecolor 'black' title 'sms', \
    data index 4 using ($1 +0.0000):2:(0.0889) with boxes linewidth 0.4 fillcolor '#000000' fillstyle solid 1 border linecolor 'black' title 'ims', \
    data index 5 using ($1 +0.0889):2:(0.0889) with boxes linewidth 0.4 fillcolor '#56B4E9' fillstyle solid 1 border linecolor 'black' title 'slack', \
    data index 6 using ($1 +0.1778):2:(0.0889) with boxes linewidth 0.4 fillcolor '#D55E00' fillstyle solid 1 border linecolor 'black' title 'stage', \
    data index 7 using ($1 +0.2667):2:(0.0889) with boxes linewidth 0.4 fillcolor '#F0E442' fillstyle solid 1 border linecolor 'black' title 'exact', \
    data index 8 using ($1 +0.3556):2:(0.0889) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle pattern 4 border linecolor 'black' title 'auto', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
