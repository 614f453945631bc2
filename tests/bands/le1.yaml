title: NAFEMS LE1, the elliptic membrane
body:
  map: [(2 + 1.25*u)*cos(pi*v/2), (1 + 1.75*u)*sin(pi*v/2)]
  cells: [2, 3]
  plane: stress
material: {young: 210e3, poisson: 0.3}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [x]}
loads:
  - {at: {u: 1}, pressure: -10}
probes:
  D: {at: {u: 0, v: 0}, quantity: stress}
expect:
  D.yy: {value: 92.660, atol: 0.005, source: "CalculiX 2.20, converged"}
