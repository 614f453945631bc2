title: Turek and Hron's elastic flag under its own weight, on a grid that is not graded
body:
  map: [0.6 - (0.4 - sqrt(0.0025 - (0.02*v - 0.01)^2))*(1 - u), 0.19 + 0.02*v]
  cells: [5, 1]
material: {law: stvk, young: 1.4e6, poisson: 0.4, density: 1000}
method: {}
supports:
  - at: {u: 0}
loads:
  - gravity: [0, -2]
probes:
  A: {at: {u: 1, v: 0.5}, quantity: displacement}
expect:
  A.x: {value: -7.187e-3, atol: 1e-6, source: &source Turek and Hron (2006)}
  A.y: {value: -66.10e-3, atol: 1e-5, source: *source}
