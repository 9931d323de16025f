# slotwise plot keeps this script once you have edited it. (05a32e0912ad)
# The initiation interval of each pipelined loop against its lower bound. On the diagonal, the bound is reached. Setting: scheduler one of 5.
# To draw it: gnuplot -e "format='pdf'" ii.gp
width = 3.40 # inches
height = 2.27
data = 'ii.dat'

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
set output 'ii.' . format

set key at screen 0.54, screen 0.995 center top vertical maxrows 2 Left reverse samplen 1.2 width -0.5
set tmargin 3.0
set border 3 linewidth 0.7
set tics nomirror out scale 0.5
set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5
set ylabel 'Initiation interval' . "\n" . '(II) (log scale)'
set logscale y
set yrange [0.673843:206.279]
set ytics ('0.1' 0.1, '0.2' 0.2, '0.5' 0.5, '1' 1, '2' 2, '5' 5, '10' 10, '20' 20, '50' 50, '100' 100, '200' 200, '500' 500)
set logscale x
set xrange [0.673843:206.279]
set xtics ('0.1' 0.1, '0.2' 0.2, '0.5' 0.5, '1' 1, '2' 2, '5' 5, '10' 10, '20' 20, '50' 50, '100' 100, '200' 200, '500' 500)
set xlabel 'Lower bound on the II (log scale)'

plot data index 0 with points linecolor '#0072B2' pointtype 6 pointsize 1.15 * mark title 'llvm', \
    data index 1 with points linecolor '#E69F00' pointtype 4 pointsize 1.15 * mark title 'sms', \
    data index 2 with points linecolor '#009E73' pointtype 8 pointsize 1.15 * mark title 'ims', \
    data index 3 with points linecolor '#CC79A7' pointtype 12 pointsize 1.15 * mark title 'slack', \
    data index 4 with points linecolor '#000000' pointtype 2 pointsize 1.15 * mark title 'exact', \
    x with lines linecolor '#555555' linewidth 0.7 dashtype 2 notitle
