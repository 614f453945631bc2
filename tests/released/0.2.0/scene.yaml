title: A block in uniform tension
description: Its width shrinks by ν times its strain.
parameters: {E: 10, nu: 0.25}
body: {map: [2*u, v], cells: [1, 1], plane: stress}
material: {law: hooke, young: E, poisson: nu, density: 1 + x, damping: 0}
method: {scheme: variational, degree: 1, alignment: local, rotation: polar}
supports:
  - {at: {u: 0}, fix: [x]}
  - {at: {u: 0, v: 0}, fix: [y], move: [0, 0], until: 2}
loads:
  - {at: {u: 1}, traction: [1.5, 0]}
  - {at: {u: 1}, pressure: 0.5, follow: false}
initial: {position: [x, y], velocity: [0, 0]}
analysis: {type: static, steps: 2}
probes:
  corner: {at: {u: 1, v: 1}, quantity: displacement}
  wall: {at: {u: 0}, quantity: reaction}
expect:
  corner.x: [{time: 0.5, value: 1/E, rtol: 1e-9}, {value: 2/E, rtol: 1e-9, source: Hooke's law}]
  corner.y: {value: -nu/E, atol: 1e-9, source: Hooke's law}
  wall.x: {value: -1, rtol: 1e-9, source: statics}
