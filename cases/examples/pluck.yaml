title: A cantilever is drawn aside and let go
description: Its lowest frequency is 1, so after half a period the tip is near the other side.
parameters: {H: 0.02, E: 12*(2*pi/3.516015)^2/H^2, d: 0.001}
body: {map: [u, H*(v - 0.5)], cells: [8, 1], plane: stress}
material: {young: E, poisson: 0}
method: {degree: 4}
supports:
  - at: {u: 0}
  - {at: {u: 1}, fix: [y], move: [0, d], during: [pull]}
analysis:
  - {name: pull, type: static}
  - {name: tones, type: modes, count: 3}
  - {name: ring, type: dynamic, end: 0.5, integrator: midpoint, step: 1e-3}
probes:
  tip: {at: {u: 1}, quantity: displacement}
  hand: {at: {u: 1}, quantity: reaction}
view: {magnify: 200}
expect:
  hand.y: {stage: pull, value: d*E*H^3/4, rtol: 1e-3, source: Euler and Bernoulli's beam}
  frequency.1: {stage: tones, value: 1, rtol: 1e-3, source: Euler and Bernoulli's beam}
  tip.y: {value: -0.95382*d, rtol: 1e-2, source: the sum of Euler and Bernoulli's modes}
