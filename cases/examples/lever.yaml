# It needs Gmsh. To compare the alignments:
#   flexy study lever --vary method.alignment=classical,global,local
title: A lever with holes, bent far by a load on its eye
parameters: {P: 2}
body: {mesh: lever.geo, plane: stress}
material: {young: 1000, poisson: 0.3}
supports:
  - at: hub
loads:
  - {at: eye, force: [0, -P]}
analysis: {steps: 10}
probes:
  eye: {at: eye, quantity: displacement}
