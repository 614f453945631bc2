title: A quarter of a long spinning tube, nearly incompressible
parameters:
  {a: 0.4, b: 1.5, E: 5000, nu: 0.46, n: nu/(1 - nu), hoop: ((3 + n)*b^2 + (1 - n)*a^2)/4,
   rim: ((3 + n)*a^2 + (1 - n)*b^2)/4}
body:
  map: [(a + (b - a)*u)*cos(pi*v/2), (a + (b - a)*u)*sin(pi*v/2)]
  cells: [3, 2]
material: {young: E, poisson: nu}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [x]}
loads:
  - body_force: [x, y]
probes:
  bore: {at: {u: 0, v: 0}, quantity: stress}
  outside: {at: {u: 1, v: 0.3}, quantity: displacement}
expect:
  bore.yy: {value: hoop, rtol: 1e-10, source: &source Timoshenko and Goodier}
  outside.x: {value: b*rim*(1 - nu^2)/E*cos(0.15*pi), rtol: 1e-10, source: *source}
