title: The singular field at a crack's tip, which lies at the origin, with its displacement on three sides
parameters: {nu: 0.3, mu: 50, kappa: 3 - 4*nu, r: sqrt(0.26^2 + 0.41^2), a: "atan2(0.41, 0.26)"}
body:
  map: [2*u - 1, v]
  cells: [2, 1]
material: {young: 2*mu*(1 + nu), poisson: nu}
method: {alignment: classical}
supports:
  - at: {u: 0}
    move: &field
      - "(x^2 + y^2)^0.25/(2*mu)*cos(atan2(abs(y), x)/2)*(kappa - cos(atan2(abs(y), x)))"
      - "(x^2 + y^2)^0.25/(2*mu)*sin(atan2(abs(y), x)/2)*(kappa - cos(atan2(abs(y), x)))"
  - {at: {u: 1}, move: *field}
  - {at: {v: 1}, move: *field}
  - {at: {v: 0}, move: *field}
probes:
  inside: {at: {u: 0.63, v: 0.41}, quantity: displacement}
  stress: {at: {u: 0.63, v: 0.41}, quantity: stress}
expect:
  inside.x: {value: sqrt(r)/(2*mu)*cos(a/2)*(kappa - cos(a)), rtol: 1e-11, source: &source Williams}
  inside.y: {value: sqrt(r)/(2*mu)*sin(a/2)*(kappa - cos(a)), rtol: 1e-11, source: *source}
  stress.yy: {value: cos(a/2)*(1 + sin(a/2)*sin(3*a/2))/sqrt(r), rtol: 1e-11, source: *source}
