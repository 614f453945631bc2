title: A nearly incompressible block in tension, in plane strain
parameters: {L: 1.7, E: 260, nu: 0.49999}
body: {map: [L*u, 0.6*v], cells: [1, 1]}
material: {young: E, poisson: nu}
method: {degree: 2, volumetric: projected, solver: direct}
supports: [{at: {u: 0}, fix: [x]}, {at: {v: 0}, fix: [y]}]
loads: [{at: {u: 1}, traction: [3, 0]}]
probes: {tip: {at: {u: 1}, quantity: displacement}}
expect:
  tip.x: {value: 3*(1 - nu^2)*L/E, rtol: 1e-7, source: Hooke's law}
