/* What theory predicts of the rival methods. */
#ifndef REFERENCE_RIVALS_H
#define REFERENCE_RIVALS_H

#include "elastica.h"

/* The angle that is left after one sweep of Mueller, Bender, Chentanez and Macklin's iteration, on
 * a body that is stretched alike in all directions. */
double error_after_quaternion_sweep(int dim, double error);

/* The characteristic polynomial of an integrator on u'' = -omega^2 u, with z = omega h. Successive
 * displacements obey the recurrence c[0] u_n + ... + c[degree] u_(n + degree) = 0. */
typedef struct {
    int degree;
    double c[5];
} recurrence;

recurrence symplectic_euler_recurrence(double z);
recurrence bdf2_recurrence(double z);
recurrence generalised_alpha_recurrence(double z, double radius_at_infinity);

/* The largest size of a root: the spectral radius. */
double recurrence_radius(recurrence steps);

/* The energy per length of the particle cloth, with modulus 1 in tension, when a strip of depth 1
 * is bent to a slight curvature k as u = -k x y, v = k x^2 / 2. It is given over k^2 / 24, that of
 * a beam. The cells are square. */
double particle_bending_ratio(int along, int across, double shear_modulus);

/* The tip of the elastica's beam, when linear elasticity is applied in its mean axes. */
elastica_point mean_axes_tip(double load);

/* The energy of a ring's sector that is given one rotation, per volume and over lambda + mu: that
 * of the false strain (cos a - 1) I, as the angle a runs over the sector. */
double one_rotation_energy(double sector);

#endif
