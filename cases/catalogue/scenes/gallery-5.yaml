title: Collapsed on a rough floor with E near 0, and recovering as E grows
parameters: {T: 4, E: 20}
body:
  map: [u - 0.5, v]
  cells: [8, 8]
material: {young: "E*10^(3*min(max(t/T - 1, 0)/3, 1) - 3)", poisson: 0.1, damping: 0.6}
method: {degree: 1}
loads:
  - gravity: [0, -1]
  - floor: {height: 0, friction: 5}
analysis: {type: dynamic, end: 6.25*T, frames: 100}
probes:
  top: {at: {v: 1}, quantity: position}
  side: {at: {u: 1}, quantity: position}
expect:
  # The floor gives way by 0.0122/E. Each tolerance is a few hundredths of the whole change.
  top.y: {value: 1 - (0.99/2 + 0.0122)/E, atol: 0.015/E, source: "a column shortens by (1 − ν²)/2E"}
  side.x: {value: 0.5 + 0.11/(4*E), atol: 0.001/E, source: "it widens by ν(1 + ν)/2E"}
