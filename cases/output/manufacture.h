/* The nodal forces that make an exact field a solution, and a solution's error against the field.
 *
 * The forces are the integral of P grad N + density acceleration N, for each shape function N. By
 * the divergence theorem they are those of the body force, of the traction P n on every outer face,
 * and of its jump between two materials. So the field needs no second derivative in space. */
#ifndef CASES_MANUFACTURE_H
#define CASES_MANUFACTURE_H

#include "cases/input/scene_exact.h"
#include "cases/output/cell_mesh.h"
#include "reference/materials.h"

typedef struct {
    const cell_mesh *mesh;
    const exact_field *field;
    bool is_linear; /* elasticity is, as under `classical` */
    bool is_static;
} manufactured;

/* Its law is NULL where reference/ has none. */
exact_solid reference_solid(const cell_mesh *mesh, const flexy_material *material);

double density_at(const cell_point *point);

/* The elastic and viscous first Piola-Kirchhoff stress; NaN where the field inverts the body. */
matrix manufactured_stress(const manufactured *of, const cell_point *point,
                           const exact_sample *exact, double time);

/* Adds them to a nodal vector. */
void add_manufactured_forces(const manufactured *of, double time, double *force);

/* Adds the part of them that held faces bear. `held` has a projector for each node, on to the
 * directions that are held there. */
void add_held_tractions(const manufactured *of, double time, const matrix *held, double *force);

/* Tries the compressed points for a shear or a stretch along principal axes that the law does not
 * resist. If there are any, it gives the one with the least stretch. */
bool is_elliptic(const manufactured *of, double time, double X[3], double *stretch);

/* A NULL displacement is that of rest. */
error_sums measure_error(const cell_mesh *mesh, const exact_field *field, double time,
                         const double *displacement);

/* F, from the field's gradient. */
matrix deformation_of(const exact_sample *exact);

#endif
