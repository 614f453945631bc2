title: Kirsch's plate with a hole of unit radius, cut out at the radius b
parameters: {b: 4, nu: 0.31, E: 900}
body:
  map: [(1 + (b - 1)*u)*cos(pi*v/2), (1 + (b - 1)*u)*sin(pi*v/2)]
  cells: [3, 2]
  plane: stress
material: {young: E, poisson: nu}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [x]}
loads:
  - at: {u: 1}
    traction:
      - ((1 - 1/b^2) + (1 - 4/b^2 + 3/b^4)*cos(pi*v))/2*cos(pi*v/2) + (1 + 2/b^2 - 3/b^4)/2*sin(pi*v)*sin(pi*v/2)
      - ((1 - 1/b^2) + (1 - 4/b^2 + 3/b^4)*cos(pi*v))/2*sin(pi*v/2) - (1 + 2/b^2 - 3/b^4)/2*sin(pi*v)*cos(pi*v/2)
probes:
  top: {at: {u: 0, v: 1}, quantity: stress}
  side: {at: {u: 0, v: 0}, quantity: stress}
  rim: {at: {u: 0, v: 0}, quantity: displacement}
  crown: {at: {u: 0, v: 1}, quantity: displacement}
expect:
  top.xx: {value: 3, rtol: 1e-11, source: &source Kirsch}
  side.yy: {value: -1, rtol: 1e-11, source: *source}
  rim.x: {value: 3/E, rtol: 1e-11, source: *source}
  crown.y: {value: -1/E, rtol: 1e-11, source: *source}
