title: A strip under an end load, with the exact displacement on its other end
parameters: {L: 8, c: 0.6, E: 3000, nu: 0.3, P: 1, I: 2*c^3/3, X: 0.43*L, Y: 0.58*c}
body:
  map: [L*u*(0.7 + 0.3*u), c*(2*v - 1)]
  cells: [4, 1]
  plane: stress
material: {young: E, poisson: nu}
method: {alignment: classical}
supports:
  - at: {u: 0}
    move: [P*y*(2 + nu)*(y^2 - c^2)/(6*E*I), -P*nu*y^2*L/(2*E*I)]
loads:
  - {at: {u: 1}, traction: [0, -P*(c^2 - y^2)/(2*I)]}
probes:
  tip: {at: {u: 1, v: 0.5}, quantity: displacement}
  inside: {at: {u: (sqrt(0.49 + 1.2*X/L) - 0.7)/0.6, v: (Y/c + 1)/2}, quantity: stress}
expect:
  tip.y: {value: -P*((4 + 5*nu)*c^2*L + 2*L^3)/(6*E*I), rtol: 1e-9, source: &source Timoshenko and Goodier}
  inside.xx: {value: P*(L - X)*Y/I, rtol: 1e-9, source: *source}
  inside.xy: {value: -P*(c^2 - Y^2)/(2*I), rtol: 1e-9, source: *source}
