title: "Released from one corner, tilted a little: it lands on the other and topples"
parameters: {E: 30, a: pi/4 + 0.1}
body:
  map: [u*cos(a) - v*sin(a), 0.4 + u*sin(a) + v*cos(a)]
  cells: [8, 8]
material: {young: E, poisson: 0.1, damping: 1.5}
method: {degree: 1}
supports:
  - {at: {u: 1, v: 1}, until: 0.5}
loads:
  - gravity: [0, -1]
  - floor: {height: 0, friction: 5}
analysis: {type: dynamic, end: 12, frames: 240}
probes:
  centre: {quantity: centre}
expect:
  # The floor gives way by 0.0122/E. Each tolerance is a few hundredths of the whole change.
  centre.y: {value: 0.5 - (0.99/3 + 0.0122)/E, atol: 0.01/E, source: "on its side, its centre sinks by (1 − ν²)/3E"}
