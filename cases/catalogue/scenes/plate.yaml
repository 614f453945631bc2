title: A simply supported plate, pressed along its length
parameters: {a: 1.6, H: 0.004} # its width is 1, and the factor is N b^2 / (pi^2 D)
body: {map: [a*u, v, H*(w - 0.5)], cells: [3, 2, 1]}
material: {young: 12/H^3/pi^2, poisson: 0}
method: {degree: 4}
supports:
  - {at: {u: 0}, fix: [y, z]}
  - {at: {u: 1}, fix: [y, z]}
  - {at: {v: 0}, fix: z}
  - {at: {v: 1}, fix: z}
  - at: {u: 0, v: 0, w: 0}
loads:
  - {at: {u: 0}, force: [1, 0, 0]}
  - {at: {u: 1}, force: [-1, 0, 0]}
analysis: {type: buckling, count: 2}
