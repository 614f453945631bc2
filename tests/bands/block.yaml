title: A manufactured gradient field, in a sheared block
# The displacement is the gradient of A sin(ax + by + cz + 0.3).
parameters:
  {A: 1e-3, a: 1.9, b: 1.1, c: -1.4, lambda: 0.8, mu: 1, K: (lambda + 2*mu)*(a^2 + b^2 + c^2),
   S: a*(1.4*0.38 + 0.2*0.56*0.29) + b*0.56*(1 + 0.2*0.38) + c*0.9*0.29 + 0.3}
body:
  map: [1.4*u + 0.2*v*w, v*(1 + 0.2*u), 0.9*w]
  cells: [2, 2, 2]
material: {young: mu*(3*lambda + 2*mu)/(lambda + mu), poisson: lambda/(2*(lambda + mu))}
method: {alignment: classical}
supports:
  - at: {u: 0}
    move: &field [A*a*cos(a*x + b*y + c*z + 0.3), A*b*cos(a*x + b*y + c*z + 0.3), A*c*cos(a*x + b*y + c*z + 0.3)]
  - {at: {u: 1}, move: *field}
  - {at: {v: 0}, move: *field}
  - {at: {v: 1}, move: *field}
  - {at: {w: 0}, move: *field}
  - {at: {w: 1}, move: *field}
loads:
  - body_force: [K*A*a*cos(a*x + b*y + c*z + 0.3), K*A*b*cos(a*x + b*y + c*z + 0.3), K*A*c*cos(a*x + b*y + c*z + 0.3)]
probes:
  inside: {at: {u: 0.38, v: 0.56, w: 0.29}, quantity: displacement}
  stress: {at: {u: 0.38, v: 0.56, w: 0.29}, quantity: stress}
expect:
  inside.z: {value: A*c*cos(S), rtol: 1e-10, source: &source the field}
  stress.xz: {value: -2*mu*A*a*c*sin(S), rtol: 1e-10, source: *source}
