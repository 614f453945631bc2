title: A clamped column
parameters: {L: 3, H: 0.04, E: 900}
body: {map: [L*u, H*v], cells: [2, 1], plane: stress}
material: {young: E, poisson: 0}
method: {degree: 4}
supports: [{at: {u: 0}}]
loads: [{at: {u: 1}, force: [-E*H^3/12/L^2, 0]}]
analysis: {type: buckling, count: 1}
expect:
  factor.1: {value: pi^2/4, rtol: 1e-3, source: Euler}
