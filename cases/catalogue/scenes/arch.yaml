title: A shallow pinned arch, which sways before it snaps through
# The rise is in radii of gyration r, and the factor is the load's peak in pi^4 E I r / L^4.
parameters: {L: 7, H: 0.02, E: 2e5, rise: 6, r: H/sqrt(12), q: pi^4*E*H^3/12*r/L^4}
body: {map: [L*u, rise*r*sin(pi*u) + H*(v - 0.5)], cells: [4, 2], plane: stress}
material: {young: E, poisson: 0}
method: {degree: 4}
supports:
  - at: {u: 0, v: 0.5}
  - at: {u: 1, v: 0.5}
loads:
  - body_force: [0, -q/H*sin(pi*x/L)]
analysis: {type: path, until: {crown.y: -2.1*rise*r}}
probes:
  crown: {at: {u: 0.5, v: 0.5}, quantity: displacement}
