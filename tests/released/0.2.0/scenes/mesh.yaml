title: A bar of two materials, from a mesh file
body: {mesh: bar.msh, scale: 2}
material:
  - {young: 30, poisson: 0}
  - {at: stiff, young: 110, poisson: 0, density: 2.9}
method: {degree: 1}
supports: [{at: root, fix: normal}, {at: {x: 0, y: 0}, fix: [y]}]
loads: [{at: tip, traction: [1.3, 0]}]
probes:
  tip: {at: tip, quantity: displacement}
  inside: {at: {region: soft, x: [0.2, 1], where: y < 0.5}, quantity: von_mises}
expect:
  tip.x: {value: 1.3*(1.4/30 + 2.4/110), rtol: 1e-9, source: springs in series}
  inside.value: {value: 1.3, rtol: 1e-9, source: statics}
