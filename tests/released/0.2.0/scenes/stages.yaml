title: A bar is pulled by two loads, of which one is then taken away
parameters: {L: 1.7, E: 260}
body: {map: [L*u, 0.3*v], cells: [1, 1]}
material: {young: E, poisson: 0}
method: {degree: 1}
supports: [{at: {u: 0}}]
loads:
  - {at: {u: 1}, traction: [2, 0]}
  - {at: {u: 1}, traction: [5, 0], during: [pull]}
analysis:
  - {name: pull, type: static}
  - {name: ease, type: static}
probes: {tip: {at: {u: 1}, quantity: displacement}}
expect:
  tip.x:
    - {stage: pull, value: 7*L/E, rtol: 1e-9, source: Hooke's law}
    - {value: 2*L/E, rtol: 1e-9, source: Hooke's law}
