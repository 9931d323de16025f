# slotwise plot keeps this script once you have edited it. (fcba41dba85f)
# Speedup over 1 worker node: geometric mean of 12 benchmarks. Setting: work-group size 8, method auto, scheduler auto. Parameters are set for cldemo n=4096, power4 n=4096, arithm n=1024 and 5 more.
# To draw it: gnuplot -e "format='pdf'" scaling.gp
width = 3.40 # inches
height = 2.13
data = 'scaling.dat'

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
set output 'scaling.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Speedup over 1 worker node'
set yrange [0:1.69514]
set ytics ('0' 0, '0.5' 0.5, '1' 1, '1.5' 1.5)
set logscale x 2
set xrange [0.8695652174:9.2]
set xtics ('1' 1, \
    '2' 2, \
    '4' 4, \
    '8' 8)
set xlabel 'Worker nodes (log scale)'

plot data index 0 with linespoints linecolor '#0072B2' pointtype 7 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'metal', \
    data index 1 with linespoints linecolor '#E69F00' pointtype 5 pointsize 1 * mark linewidth 1.3 dashtype 1 title 'arachnoc', \
    1 with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
