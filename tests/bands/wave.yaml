title: A standing wave in a rod, with the step refined beside the grid
parameters: {A: 1e-3, k: 3*pi/2, T: 0.9}
body:
  map: [u*(0.8 + 0.2*u), 0.5*v]
  cells: [4, 1]
material: {young: 1, poisson: 0}
method: {alignment: classical}
supports:
  - at: {u: 0}
initial: {velocity: [A*k*sin(k*x), 0]}
analysis: {type: dynamic, end: T, frames: 1, integrator: midpoint, step: T/12}
probes:
  tip: {at: {u: 1}, quantity: displacement}
  root: {at: {u: 0}, quantity: stress}
expect:
  tip.x: {value: -A*sin(k*T), rtol: 1e-9, source: &source the wave equation}
  root.xx: {value: A*k*sin(k*T), rtol: 1e-9, source: *source}
