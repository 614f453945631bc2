/* The material laws, written in principal stretches, and what follows from them by hand. */
#ifndef REFERENCE_MATERIALS_H
#define REFERENCE_MATERIALS_H

#include "linear.h"
#include "matrix.h"

typedef struct exact_solid exact_solid;

typedef struct {
    const char *name;
    double (*energy)(const exact_solid *solid, const double stretch[3]);
    double (*stress)(const exact_solid *solid, const double stretch[3], int i); /* dW/dstretch_i */
} exact_law;

struct exact_solid {
    const exact_law *law;
    int dim;
    lame_constants constants;
    /* Unless NULL, the law is Hooke's on the stretch tensor with this matrix, laid out as in a
     * scene. Only exact_stress() and linear_stress() look at it. */
    const double *stiffness;
};

/* NULL for a law that has no reference here. */
const exact_law *exact_law_named(const char *name);

/* The first Piola-Kirchhoff stress; and what linear elasticity makes of the same F. */
matrix exact_stress(const exact_solid *solid, matrix F);
matrix linear_stress(const exact_solid *solid, matrix F);

/* P F^T / J */
matrix cauchy_from_piola(matrix P, matrix F);

/* The stretch across a sheet of a 3D solid, free of stress that way, under a mild F in its plane.
 */
double sheet_thickness(const exact_solid *solid, matrix F);

/* A bar with free sides, at a stretch from 0.6 to 1.8. */
typedef struct {
    double force;   /* per rest area */
    double lateral; /* the stretch across it */
} uniaxial_state;

uniaxial_state uniaxial_tension(const exact_solid *solid, double stretch);

/* The mean stretch of a hanging bar that keeps its width, whose weight per area is given. */
double hanging_stretch(const exact_solid *solid, double weight);

/* An orthotropic sheet, whose axis 1 is turned anticlockwise from x by an angle. */
typedef struct {
    double young[2], shear, poisson; /* poisson is the contraction along 2 for a pull along 1 */
} orthotropic_sheet;

/* Rows in the order xx, yy, xy. */
void sheet_stiffness(const orthotropic_sheet *ply, double angle, double stiffness[9]);

/* The strains xx, yy and engineering xy under a unit tension along x. */
void off_axis_strain(const orthotropic_sheet *ply, double angle, double strain[3]);

/* Poisson's ratio of an endless square or cubic lattice of structural, shear and flexion springs,
 * all with one k; and the ratio of its side stress to its axial stress in uniaxial strain. */
double lattice_poisson(int dim);
double lattice_side_stress(int dim);

#endif
