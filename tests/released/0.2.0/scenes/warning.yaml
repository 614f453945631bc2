title: A column that is straight past its buckling load, and so unstable
parameters: {L: 3, H: 0.04, E: 900, P: 4*E*H^3/12/L^2}
body: {map: [L*u, H*v], cells: [1, 1], plane: stress}
material: {young: E, poisson: 0}
method: {degree: 3}
supports: [{at: {u: 0}}]
loads: [{at: {u: 1}, force: [-P, 0]}]
probes: {tip: {at: {u: 1}, quantity: displacement}}
expect:
  tip.x: {value: -P*L/E/H, rtol: 1e-6, source: Hooke's law}
