title: Cook's membrane, on a grid that is not graded towards its singular corner
body:
  map: [48*u, 44*u + v*(44 - 28*u)]
  cells: [2, 2]
  plane: stress
material: {young: 1, poisson: 1/3}
method: {alignment: classical}
supports:
  - at: {u: 0}
loads:
  - {at: {u: 1}, force: [0, 1]}
probes:
  middle: {at: {u: 1, v: 0.5}, quantity: displacement}
expect:
  middle.y: {value: 23.9677, atol: 2e-4, source: "CalculiX 2.20, converged"}
