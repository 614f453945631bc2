title: A block of St Venant and Kirchhoff's material is crushed past its greatest load
parameters: {L: 0.7, H: 1.1, E: 13}
body: {map: [L*u, H*v], cells: [1, 1]}
material: {law: stvk, young: E, poisson: 0}
method: {degree: 1}
supports: [{at: {u: 0}}, {at: {u: 1}, fix: [y]}]
loads: [{at: {u: 1}, traction: [-E/4, 0]}]
analysis: {type: path, until: {tip.x: -0.5*L}}
probes: {tip: {at: {u: 1}, quantity: displacement}}
expect:
  limit.1: {value: 4/sqrt(27), rtol: 1e-6, source: "the extreme of E s (s^2 - 1) / 2, for a stretch s"}
