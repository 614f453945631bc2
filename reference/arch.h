/* A shallow arch in the shape of a half sine wave, pinned at both ends, under a load of that shape.
 *
 * Heights are at the middle, in radii of gyration r. The load's peak is in pi^4 E I r / L^4. */
#ifndef REFERENCE_ARCH_H
#define REFERENCE_ARCH_H

/* The load that brings an arch of that rise to that height: symmetrically, and on the branch. */
double arch_load(double rise, double height);
double arch_branch_load(double rise, double height);

/* The heights, to either side of flat, of the limit points and of the bifurcations. They need a
 * rise over 2, and over 4. */
double arch_limit_height(double rise);
double arch_bifurcation_height(double rise);

#endif
