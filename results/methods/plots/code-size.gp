# slotwise plot keeps this script once you have edited it. (75dc8333d825)
# Cycles against code size in bytes for each configuration, and the Pareto front: geometric mean of 10 benchmarks. Setting: benchmark one of 10, scheduler auto.
# To draw it: gnuplot -e "format='pdf'" code-size.gp
width = 3.40 # inches
height = 3.04
data = 'code-size.dat'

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
set output 'code-size.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 4 Left reverse samplen 1.2 width -0.5
set tmargin 5.1
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Cycles'
set yrange [88670.7:824011]
set ytics ('200k' 200000, '400k' 400000, '600k' 600000, '800k' 800000)
set xrange [603.63:5495.79]
set xtics ('1000' 1000, '2000' 2000, '3000' 3000, '4000' 4000, '5000' 5000)
set label 'work-group size 4' at 1077.065179, 752849.316 center offset graph 0.241, 0.038 front
set label 'work-group size 16' at 1331.851442, 231203.4974 center offset graph 0.261, 0.000 front
set label 'work-group size 4' at 2610.684501, 159832.7101 center offset graph 0.000, -0.047 front
set xlabel 'Code size in bytes'

plot data index 0 with points linecolor '#0072B2' pointtype 6 pointsize 1.15 * mark title 'plain', \
    data index 1 with points linecolor '#E69F00' pointtype 4 pointsize 1.15 * mark title 'loops', \
    data index 2 with points linecolor '#009E73' pointtype 8 pointsize 1.15 * mark title 'unroll', \
    data index 3 with points linecolor '#CC79A7' pointtype 12 pointsize 1.15 * mark title 'replicate', \
    data index 4 with points linecolor '#000000' pointtype 2 pointsize 1.15 * mark title 'wfv', \
    data index 5 with points linecolor '#56B4E9' pointtype 1 pointsize 1.15 * mark title 'auto', \
    data index 6 with steps linecolor '#555555' linewidth 0.7 dashtype 2 notitle, \
    data index 6 with points linecolor 'black' pointtype 7 pointsize 0.7 * mark title 'Pareto front'
