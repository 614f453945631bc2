title: A quarter ring, cut from Flamant's half-plane under a line load
parameters: {a: 0.7, b: 3, k: 2, r: a + 0.23*(b - a), s: 0.41*pi/2}
body:
  map: [(a + (b - a)*u)*cos(pi*v/2), (a + (b - a)*u)*sin(pi*v/2)]
  cells: [2, 2]
material: {young: 800, poisson: 0.2}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {u: 1, v: 0}, fix: [x, y]}
loads:
  - {at: {u: 0}, traction: [k/a*cos(pi*v/2)^2, k/a*cos(pi*v/2)*sin(pi*v/2)]}
  - {at: {u: 1}, traction: [-k/b*cos(pi*v/2)^2, -k/b*cos(pi*v/2)*sin(pi*v/2)]}
probes:
  inside: {at: {u: 0.23, v: 0.41}, quantity: stress}
  axis: {at: {u: 0.5, v: 0}, quantity: stress}
expect:
  inside.xy: {value: -k/r*cos(s)^2*sin(s), rtol: 1e-10, source: &source Flamant}
  axis.xx: {value: -2*k/(a + b), rtol: 1e-10, source: *source}
