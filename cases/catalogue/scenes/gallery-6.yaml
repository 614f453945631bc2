title: Released from both top corners, on to a floor
parameters: {E: 30}
body:
  map: [u - 0.5, v + 1]
  cells: [8, 8]
material: {young: E, poisson: 0.1, damping: 0.6}
method: {degree: 1}
supports:
  - {at: {u: 0, v: 1}, until: 1}
  - {at: {u: 1, v: 1}, until: 1}
loads:
  - gravity: [0, -1]
  - floor: {height: 0, friction: 5}
analysis: {type: dynamic, end: 20, frames: 400}
probes:
  top: {at: {v: 1}, quantity: position}
expect:
  # The floor gives way by 0.0122/E. Each tolerance is a few hundredths of the whole change.
  top.y: {value: 1 - (0.99/2 + 0.0122)/E, atol: 0.015/E, source: "a column shortens by (1 − ν²)/2E"}
