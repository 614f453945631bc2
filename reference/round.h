/* Round holes and tubes in linear elasticity, from Timoshenko and Goodier's Theory of Elasticity.
 */
#ifndef REFERENCE_ROUND_H
#define REFERENCE_ROUND_H

#include "linear.h"
#include "matrix.h"

/* Kirsch's: a hole about the origin of an endless plate, with a tension along x far away. */
typedef struct {
    double radius, tension;
    lame_constants constants;
} holed_plate;

void holed_plate_displacement(const holed_plate *plate, const double at[2], double u[2]);

/* Lame's tube about the z axis, in plane strain, with pressure in the bore. */
typedef struct {
    double radius[2], pressure;
    lame_constants constants;
} pressed_tube;

double tube_displacement(const pressed_tube *tube, double radius);
matrix tube_stress(const pressed_tube *tube, const double at[2]);

/* Two of Lame's tubes, bonded at the middle radius, with pressure in the bore. */
typedef struct {
    double radius[3], pressure;
    lame_constants constants[2];
} compound_tube;

double compound_tube_displacement(const compound_tube *tube, double radius);

#endif
