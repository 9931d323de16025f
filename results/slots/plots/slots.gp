# slotwise plot keeps this script once you have edited it. (27c81875905e)
# Speedup over machine vliw4-simd: geometric mean of 20 benchmarks. Setting: work-group size 16, method auto, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" slots.gp
width = 3.40 # inches
height = 2.37
data = 'slots.dat'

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
set output 'slots.' . format

unset key
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over' . "\n" . 'machine vliw4-simd'
set yrange [0:1.64849]
set ytics ('0' 0, '0.5' 0.5, '1' 1, '1.5' 1.5)
set xrange [-0.6:4.6]
set xtics ('vliw2-simd' 0, \
    'vliw4-simd' 1, \
    'vliw4-3mem' 2, \
    'vliw6-simd' 3, \
    'vliw8-simd' 4)
set xtics scale 0
set xtics rotate by 40 right
set bmargin 5.6
set rmargin 1.5
set label 'Machine' at graph 0.5, screen 0 center offset 0, 0.7

plot data index 0 using ($1 +0.0000):2:(0.6400) with boxes linewidth 0.4 fillcolor '#0072B2' fillstyle solid 1 border linecolor 'black' title '', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
