# slotwise plot keeps this script once you have edited it. (a677de02b71a)
# Cores for the set thesis. The Pareto front of the 48 machines that were tried, by the geometric mean of 10 benchmarks. Area, in thousands of gates, and energy, in nJ, are estimates. The area is at most 300.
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
set ylabel 'Cycles (log scale)'
set logscale y
set yrange [38089.6:699200]
set ytics ('10k' 10000, '20k' 20000, '50k' 50000, '100k' 100000, '200k' 200000, '500k' 500000)
set logscale x
set xrange [19.3088:369.562]
set xtics ('10' 10, '20' 20, '50' 50, '100' 100, '200' 200, '500' 500)
set label 'm1' at 24.136, 559358 center offset graph -0.039, -0.038 front
set label 'm10' at 30.404, 546059 center offset graph 0.052, 0.038 front
set label 'm22' at 32.888, 335814 center offset graph -0.053, -0.038 front
set label 'm18' at 42.683, 334280 center offset graph 0.053, 0.038 front
set label 'm43' at 43.404, 330386 center offset graph -0.053, -0.038 front
set label 'm26' at 45.13, 222027 center offset graph -0.052, -0.038 front
set label 'm25' at 54.933, 197570 center offset graph 0.000, 0.047 front
set label 'm20' at 65.149, 185036 center offset graph -0.053, -0.038 front
set label 'm36' at 77.426, 163694 center offset graph 0.053, 0.038 front
set label 'm13' at 88.573, 151377 center offset graph -0.053, -0.038 front
set label 'm19' at 89.294, 149894 center offset graph 0.059, 0.000 front
set label 'm29' at 111.693, 127520 center offset graph -0.053, -0.038 front
set label 'm15' at 123.621, 111203 center offset graph 0.059, 0.000 front
set label 'm39' at 162.216, 86246 center offset graph -0.053, -0.038 front
set label 'm32' at 175.369, 83635 center offset graph 0.053, -0.038 front
set label 'm37' at 223.308, 59594 center offset graph -0.052, -0.038 front
set label 'm44' at 273.157, 49650 center offset graph 0.052, 0.038 front
set label 'm35' at 295.65, 47612 center offset graph -0.052, -0.038 front
set xlabel 'Estimated area in thousands of gates (log scale)'

plot data index 0 with points linecolor '#0072B2' pointtype 6 pointsize 1.15 * mark title 'Machines tried', \
    data index 1 with steps linecolor '#555555' linewidth 0.7 dashtype 2 notitle, \
    data index 1 with points linecolor 'black' pointtype 7 pointsize 0.7 * mark title 'Pareto front'
