title: A manufactured field that quadratic elements hold exactly
body: {map: [1.3*u, 0.6*v], cells: [1, 1]}
material: {young: 7, poisson: 0.3}
method: {degree: 2, alignment: classical}
supports: [{at: {x: 0}}]
exact: {displacement: [0.02*x*y + 0.01*x, 0.03*x^2 - 0.01*y], manufacture: true}
expect:
  error.l2: {value: 0, atol: 1e-9, source: the field is quadratic}
  error.h1: {value: 0, atol: 1e-9, source: the field is quadratic}
