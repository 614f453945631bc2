# Run `gnuplot faults-plot.gp` in this folder to redraw the figure.
data = 'faults-plot.csv'
set datafile separator ','
stats data skip 1 using 1:2 nooutput
tests = STATS_max_x # the last column
width = 7; height = 1.3 + 0.115 * (STATS_max_y + 1)
set xrange [-0.7:tests + 0.7]; set yrange [STATS_max_y + 0.7:-0.7]
set lmargin at screen 0.34; set rmargin at screen 0.99
set bmargin at screen 1.0 / height; set tmargin at screen 1 - 0.3 / height
set tics scale 0 noenhanced; set xtics rotate by 90 right
set grid lt 1 lw 0.5 lc rgb '#DDDDDD'; set border lw 0.8
set arrow from tests - 0.5, graph 0 to tests - 0.5, graph 1 nohead lw 0.8 front
set key at screen 0.99, 1 - 0.08 / height top right horizontal maxrows 1 Left reverse samplen 0.5

do for [format in 'pdf svg png'] {
  if (format eq 'pdf') { set terminal pdfcairo size width,height font 'Helvetica,7' fontscale 0.75; marker = 0.55 }
  if (format eq 'svg') { set terminal svg size 144*width,144*height dynamic font 'Helvetica,14' background 'white'; marker = 0.7 }
  if (format eq 'png') { set terminal pngcairo size 300*width,300*height font 'Helvetica,7' fontscale 3.125 lw 2.6; marker = 2.3 }
  set output 'faults-plot.'.format
  plot data skip 1 using 1:2:xtic(3):ytic(4) with dots lc rgb '#DDDDDD' notitle, \
       data skip 1 using 1:($5 > 0 && $1 < tests ? $2 : NaN) with points pt 7 ps marker lc rgb '#0072B2' \
         title 'a check of the case fails', \
       data skip 1 using 1:($5 > 0 && $1 == tests ? $2 : NaN) with points pt 5 ps marker lc rgb '#D55E00' \
         title 'no case catches it, but a test fails'
  unset output
}
