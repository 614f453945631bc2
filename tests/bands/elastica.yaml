title: A thin cantilever, bent far; low degrees lock
parameters: {L: 10, H: 0.1, E: 1.2e6}
body:
  map: [L*u, H*(v - 0.5)]
  cells: [2, 1]
  plane: stress
material: {young: E, poisson: 0}
method: {}
supports:
  - at: {u: 0}
loads:
  - {at: {u: 1}, force: [0, -2*E*H^3/12/L^2]}
probes:
  tip: {at: {u: 1}, quantity: displacement}
expect: # shear and stretch, which the elastica leaves out, add up to 2e-4
  tip.x: {value: -0.1606417208*L, rtol: 2e-4, source: &source the elastica}
  tip.y: {value: -0.4934574804*L, rtol: 2e-4, source: *source}
