# slotwise plot keeps this script once you have edited it. (df31a5174085)
# Speedup over machine vliw4-simd. Setting: scheduler auto.
# To draw it: gnuplot -e "format='pdf'" speedup.gp
width = 7.00 # inches
height = 2.75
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

set key at screen 0.54, screen 0.995 center top vertical maxrows 2 Left reverse samplen 1.2 width -0.5
set tmargin 3.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over' . "\n" . 'machine vliw4-simd'
set yrange [0:5.36911]
set ytics ('0' 0, '1' 1, '2' 2, '3' 3, '4' 4, '5' 5)
set xrange [-0.6:11.6]
set xtics ('fir16' 0, \
    'complex_fir' 1, \
    'biquad' 2, \
    'fft_q15' 3, \
    'conv_int8' 4, \
    'matmul_int8' 5, \
    'motion_search' 6, \
    'alpha_blend' 7, \
    'rgb_to_yuv' 8, \
    'dct8x8' 9, \
    'viterbi' 10, \
    'geomean' 11)
set xtics scale 0
set xtics rotate by 40 right
set bmargin 5.0
set rmargin 1.5
set label '' at graph 0.5, screen 0 center offset 0, 0.7

plot data index 0 using ($1 -0.3333):2:(0.1333) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title 'vliw4-simd', \
    data index 1 using ($1 -0.2000):2:(0.1333) with boxes linewidth 0.4 fillcolor '#E69F00' fillstyle solid 1 border linecolor 'black' title 'mac', \
    data index 2 using ($1 -0.0667):2:(0.1333) with boxes linewidth 0.4 fillcolor '#009E73' fillstyle solid 1 border linecolor 'black' title 'saturate', \
    data index 3 using ($1 +0.0667):2:(0.1333) with boxes linewidth 0.4 fillcolor '#CC79A7' fillstyle solid 1 border linecolor 'black' title 'packed', \
    data index 4 using ($1 +0.2000):2:(0.1333) with boxes linewidth 0.4 fillcolor '#000000' fillstyle solid 1 border linecolor 'black' title 'post_increment', \
    data index 5 using ($1 +0.3333):2:(0.1333) with boxes linewidth 0.4 fillcolor '#56B4E9' fillstyle solid 1 border linecolor 'black' title 'all-four', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
