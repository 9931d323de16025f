# slotwise plot keeps this script once you have edited it. (4e8e3d1bcf48)
# Cores for the set dsp. The Pareto front of the 48 machines that were tried, by the geometric mean of 11 benchmarks. Area, in thousands of gates, and energy, in nJ, are estimates. The area is at most 300.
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
set yrange [25548.3:883739]
set ytics ('10k' 10000, '20k' 20000, '50k' 50000, '100k' 100000, '200k' 200000, '500k' 500000)
set logscale x
set xrange [19.3088:367.561]
set xtics ('10' 10, '20' 20, '50' 50, '100' 100, '200' 200, '500' 500)
set label 'm1' at 24.136, 692132 center offset graph -0.039, -0.038 front
set label 'm7' at 24.497, 562501 center offset graph -0.039, -0.038 front
set label 'm17' at 30.23, 301735 center offset graph -0.053, -0.038 front
set label 'm9' at 39.18, 264981 center offset graph -0.039, -0.038 front
set label 'm15' at 39.354, 263652 center offset graph 0.052, 0.038 front
set label 'm24' at 42.621, 174936 center offset graph -0.059, 0.000 front
set label 'm19' at 54.855, 166794 center offset graph -0.053, -0.038 front
set label 'm39' at 55.774, 152852 center offset graph 0.052, 0.038 front
set label 'm23' at 58.518, 128932 center offset graph -0.053, -0.038 front
set label 'm25' at 71.959, 113002 center offset graph 0.053, 0.038 front
set label 'm41' at 76.98, 107992 center offset graph -0.053, -0.038 front
set label 'm21' at 94.452, 95095 center offset graph 0.053, 0.038 front
set label 'm26' at 108.038, 82309 center offset graph -0.053, -0.038 front
set label 'm35' at 146.172, 78318 center offset graph 0.053, 0.038 front
set label 'm14' at 149.659, 64932 center offset graph -0.053, -0.038 front
set label 'm27' at 150.008, 64852 center offset graph 0.053, -0.038 front
set label 'm32' at 208.67, 42945 center offset graph -0.053, -0.038 front
set label 'm45' at 283.839, 40767 center offset graph 0.000, 0.047 front
set label 'm33' at 287.697, 32621 center offset graph -0.052, -0.038 front
set xlabel 'Estimated area in thousands of gates (log scale)'

plot data index 0 with points linecolor '#0072B2' pointtype 6 pointsize 1.15 * mark title 'Machines tried', \
    data index 1 with steps linecolor '#555555' linewidth 0.7 dashtype 2 notitle, \
    data index 1 with points linecolor 'black' pointtype 7 pointsize 0.7 * mark title 'Pareto front'
