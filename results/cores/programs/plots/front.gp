# slotwise plot keeps this script once you have edited it. (2d0da35a8af1)
# Cores for the set programs. The Pareto front of the 48 machines that were tried, by the geometric mean of 15 benchmarks. Area, in thousands of gates, and energy, in nJ, are estimates. The area is at most 300.
# To draw it: gnuplot -e "format='pdf'" front.gp
width = 3.40 # inches
height = 2.63
data = 'front.dat'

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
set output 'front.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 1 Left reverse samplen 1.2 width -0.5
set tmargin 2.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Cycles'
set yrange [79740.3:238375]
set ytics ('100k' 100000, '150k' 150000, '200k' 200000)
set logscale x
set xrange [19.3088:369.562]
set xtics ('10' 10, '20' 20, '50' 50, '100' 100, '200' 200, '500' 500)
set label 'm1' at 24.136, 223023 center offset graph -0.039, -0.038 front
set label 'm6' at 24.497, 217486 center offset graph 0.039, 0.038 front
set label 'm9' at 30.404, 214018 center offset graph -0.039, -0.038 front
set label 'm20' at 32.888, 148045 center offset graph -0.053, -0.038 front
set label 'm11' at 43.404, 142588 center offset graph -0.053, -0.038 front
set label 'm23' at 45.13, 120389 center offset graph -0.059, 0.000 front
set label 'm27' at 45.491, 116341 center offset graph -0.052, -0.038 front
set label 'm22' at 54.933, 109150 center offset graph 0.000, 0.047 front
set label 'm43' at 77.426, 104612 center offset graph 0.053, 0.038 front
set label 'm40' at 77.786, 102642 center offset graph -0.053, -0.038 front
set label 'm44' at 111.333, 97987 center offset graph 0.053, 0.038 front
set label 'm41' at 111.693, 95688 center offset graph -0.053, -0.038 front
set label 'm46' at 135.826, 95092 center offset graph 0.000, -0.047 front
set xlabel 'Estimated area in thousands of gates (log scale)'

plot data index 0 with points linecolor '#0072B2' pointtype 6 pointsize 1.15 * mark title 'Machines tried', \
    data index 1 with steps linecolor '#555555' linewidth 0.7 dashtype 2 notitle, \
    data index 1 with points linecolor 'black' pointtype 7 pointsize 0.7 * mark title 'Pareto front'
