title: NAFEMS LE10, the thick plate under pressure
body:
  map: [(2 + 1.25*u)*cos(pi*v/2), (1 + 1.75*u)*sin(pi*v/2), 0.6*w]
  cells: [2, 3, 2]
material: {young: 210e3, poisson: 0.3}
method: {alignment: classical}
supports:
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [x]}
  - {at: {u: 1}, fix: [x, y]}
  - {at: {u: 1, w: 0.5}, fix: [z]}
loads:
  - {at: {w: 1}, pressure: 1}
probes:
  D: {at: {u: 0, v: 0, w: 1}, quantity: stress}
expect:
  D.yy: {value: -5.38, atol: 0.005, source: NAFEMS LE10}
