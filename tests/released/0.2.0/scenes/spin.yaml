title: A bar that slides in a spinning guide
parameters: {L: 1.7, E: 260, rho: 2.3, omega: 4}
body: {map: [L*u, 0.2*(v - 0.5)], cells: [2, 1]}
material: {young: E, poisson: 0, density: rho}
method: {degree: 4}
supports: [{at: {u: 0}}, {at: {v: 0}, fix: [y]}, {at: {v: 1}, fix: [y]}]
loads: [{spin: omega}]
analysis: {type: modes, count: 1}
expect:
  frequency.1: {value: sqrt(E/rho*(pi/2/L)^2 - omega^2)/2/pi, rtol: 1e-3, source: the softening of a bar by its spin}
