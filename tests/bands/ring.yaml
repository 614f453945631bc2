title: A quarter of Lamé's thick ring, under pressure inside
parameters: {a: 1, b: 2.6, E: 700, nu: 0.27, p: 1.3, k: p*a^2/(b^2 - a^2), r: a + 0.37*(b - a), s: 0.29*pi/2}
body:
  map: [(a + (b - a)*u)*cos(pi*v/2), (a + (b - a)*u)*sin(pi*v/2)]
  cells: [2, 3]
  plane: stress
material: {young: E, poisson: nu}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [x]}
loads:
  - {at: {u: 0}, pressure: p}
probes:
  bore: {at: {u: 0, v: 0}, quantity: displacement}
  hoop: {at: {u: 0, v: 0}, quantity: stress}
  inside: {at: {u: 0.37, v: 0.29}, quantity: displacement}
  wall: {at: {u: 0.37, v: 0.29}, quantity: stress}
  energy: {quantity: energy}
expect:
  bore.x: {value: k/E*((1 - nu)*a + (1 + nu)*b^2/a), rtol: 1e-11, source: &source Lamé}
  hoop.yy: {value: k*(1 + b^2/a^2), rtol: 1e-11, source: *source}
  inside.y: {value: k/E*((1 - nu)*r + (1 + nu)*b^2/r)*sin(s), rtol: 1e-11, source: *source}
  wall.xy: {value: -k*b^2/r^2*sin(2*s), rtol: 1e-11, source: *source}
  energy.elastic: {value: p*pi*a/4*k/E*((1 - nu)*a + (1 + nu)*b^2/a), rtol: 1e-11, source: *source}
