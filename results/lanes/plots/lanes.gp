# slotwise plot keeps this script once you have edited it. (118dbf2ab4b7)
# Speedup over the best scalar code (urisc, method auto, at the fastest of the group sizes 1, 2, 4, 8, 16): geometric mean of 20 benchmarks. Setting: work-group size 16, method auto, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" lanes.gp
width = 3.40 # inches
height = 2.13
data = 'lanes.dat'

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
set output 'lanes.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over best scalar'
set yrange [0:35.6886]
set ytics ('0' 0, '10' 10, '20' 20, '30' 30)
set logscale x 2
set xrange [0.8695652174:18.4]
set xtics ('1' 1, \
    '4' 4, \
    '8' 8, \
    '16' 16)
set xlabel 'Lanes (log scale)'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'urisc-simd', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'vliw4-simd', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
