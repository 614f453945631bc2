title: A clamped column, past Euler's load
parameters: {L: 7, H: 0.05, E: 1.2e6, P: pi^2/4*E*H^3/12/L^2} # the factor counts Euler's loads
body: {map: [L*u, H*(v - 0.5)], cells: [8, 1], plane: stress}
material: {young: E, poisson: 0}
method: {degree: 4}
supports:
  - at: {u: 0}
loads:
  - {at: {u: 1}, force: [-P, 0]}
analysis: {type: path, branch: 1, until: {time: 3}}
probes:
  tip: {at: {u: 1}, quantity: displacement}
