title: A manufactured gradient field, on a warped grid
# The displacement is the gradient of A sin(ax + 0.4) cos(by), so the force is a multiple of it.
parameters:
  {A: 1e-3, a: 3.1, b: 2.3, lambda: 1.5, mu: 1, K: (lambda + 2*mu)*(a^2 + b^2), U: 0.31, V: 0.62,
   X: U + 0.15*V*V + 0.06*sin(pi*U)*sin(pi*V), Y: 0.8*V + 0.2*U*V}
body:
  map: [u + 0.15*v*v + 0.06*sin(pi*u)*sin(pi*v), 0.8*v + 0.2*u*v]
  cells: [2, 2]
material: {young: mu*(3*lambda + 2*mu)/(lambda + mu), poisson: lambda/(2*(lambda + mu))}
method: {alignment: classical}
supports:
  - {at: {u: 0}, move: &field [A*a*cos(a*x + 0.4)*cos(b*y), -A*b*sin(a*x + 0.4)*sin(b*y)]}
  - {at: {u: 1}, move: *field}
  - {at: {v: 0}, move: *field}
  - {at: {v: 1}, move: *field}
loads:
  - body_force: [K*A*a*cos(a*x + 0.4)*cos(b*y), -K*A*b*sin(a*x + 0.4)*sin(b*y)]
probes:
  inside: {at: {u: U, v: V}, quantity: displacement}
  stress: {at: {u: U, v: V}, quantity: stress}
  middle: {at: {u: 0.5, v: 0.5}, quantity: displacement}
expect:
  inside.x: {value: A*a*cos(a*X + 0.4)*cos(b*Y), rtol: 1e-11, source: &source the field}
  stress.xy: {value: -2*mu*A*a*b*cos(a*X + 0.4)*sin(b*Y), rtol: 1e-10, source: *source}
  middle.y: {value: -A*b*sin(a*0.5975 + 0.4)*sin(b*0.45), rtol: 1e-11, source: *source}
