title: NAFEMS FV32, the tapered membrane, on a grid that is not graded
body:
  map: [10*u, (2*v - 1)*(2.5 - 2*u)]
  cells: [3, 1]
  plane: stress
material: {young: 200e9, poisson: 0.3, density: 8000}
method: {}
supports:
  - at: {u: 0}
analysis: {type: modes, count: 5}
expect:
  frequency.1: {value: 44.617, atol: 0.001, source: &source "CalculiX 2.20, converged"}
  frequency.3: {value: 162.689, atol: 0.002, source: *source}
  frequency.5: {value: 379.719, atol: 0.005, source: *source}
