title: The modes of a rod that is held at one end, on a graded grid
body:
  map: [2*u*(0.6 + 0.4*u), 0.05*v]
  cells: [4, 1]
material: {young: 9, poisson: 0, density: 1.44}
method: {}
supports:
  - at: {u: 0}
  - {at: {v: 0}, fix: [y]}
  - {at: {v: 1}, fix: [y]}
analysis: {type: modes, count: 3}
expect:
  frequency.1: {value: 2.5/8, rtol: 1e-10, source: &source odd quarter waves}
  frequency.3: {value: 12.5/8, rtol: 1e-10, source: *source}
