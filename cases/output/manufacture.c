#include "cases/output/manufacture.h"

#include <math.h>
#include <string.h>

static const matrix UNIT_MATRIX = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

exact_solid reference_solid(const cell_mesh *mesh, const flexy_material *material) {
    const flexy_law *law = material->law;
    /* A plug-in may bear the name of one of ours. */
    const char *name = law == flexy_law_named(law->name) ? law->name : law->traits.equals;
    return (exact_solid){name ? exact_law_named(name) : NULL, mesh->dim,
                         (mesh->plane_stress ? plane_stress_constants
                                             : solid_constants)(material->young, material->poisson),
                         material->stiffness};
}

/* A factor that is left at zero is 1. */
static double factor_at(const flexy_field *field, const flexy_point *at) {
    double value[3] = {field->constant[0] != 0 ? field->constant[0] : 1};
    if (field->function)
        field->function(at, field->context, value);
    return value[0];
}

double density_at(const cell_point *point) {
    const flexy_material *material = point->cell->material;
    return material->density * factor_at(&material->density_factor, &point->at);
}

matrix deformation_of(const exact_sample *exact) {
    matrix F;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            F.m[i][j] = (i == j) + exact->gradient[i][j];
    return F;
}

/* F times the rate of Green's strain. */
static matrix viscous_stress(matrix F, const exact_sample *exact) {
    matrix rate, symmetric;
    memcpy(&rate, exact->rate, sizeof rate);
    rate = matrix_product(matrix_transposed(F), rate);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            symmetric.m[i][j] = (rate.m[i][j] + rate.m[j][i]) / 2;
    return matrix_product(F, symmetric);
}

matrix manufactured_stress(const manufactured *of, const cell_point *point,
                           const exact_sample *exact, double time) {
    const flexy_material *material = point->cell->material;
    const exact_solid solid = reference_solid(of->mesh, material);
    const matrix F = deformation_of(exact);
    const double volume = matrix_determinant(F);
    if (!isfinite(volume) || (!of->is_linear && volume <= 0))
        return (matrix){{{NAN, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN}}};
    matrix P = of->is_linear ? linear_stress(&solid, F) : exact_stress(&solid, F);
    const double stiffening = factor_at(&material->young_factor, &(flexy_point){.time = time});
    const matrix viscous = of->is_static || material->damping == 0
                               ? (matrix){{{0}}}
                               : viscous_stress(of->is_linear ? UNIT_MATRIX : F, exact);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            P.m[i][j] = stiffening * P.m[i][j] + material->damping * viscous.m[i][j];
    return P;
}

static void add_point_forces(const manufactured *of, const cell_point *point, double time,
                             double *force) {
    const int dim = of->mesh->dim;
    const exact_sample exact = exact_at(of->field, point->at.rest, time);
    const matrix flux =
        matrix_product(manufactured_stress(of, point, &exact, time), point->cofactors);
    const double weight = copysign(point->basis->weight, point->jacobian);
    const double mass = of->is_static ? 0 : density_at(point) * point->volume;
    for (int n = 0; n < point->cell->reference->nodes; n++) {
        double *f = force + point->cell->nodes[n] * (size_t)dim;
        for (int i = 0; i < dim; i++) {
            f[i] += of->is_static ? 0 : mass * exact.acceleration[i] * point->basis->value[n];
            for (int a = 0; a < dim; a++)
                f[i] += weight * flux.m[i][a] * point->basis->slope[n][a];
        }
    }
}

void add_manufactured_forces(const manufactured *of, double time, double *force) {
    EACH_CELL_POINT(point, of->mesh) {
        add_point_forces(of, &point, time, force);
    }
}

/* A face is held in the directions that all of its nodes are. */
static void add_held_face(const manufactured *of, double time, const matrix *held, size_t cell,
                          int number, double *force) {
    const mesh_cell *own = &of->mesh->cells[cell];
    const reference_face *face = &own->reference->faces[number];
    matrix common = UNIT_MATRIX;
    for (int n = 0; n < face->node_count; n++) {
        common = matrix_product(common, held[own->nodes[face->nodes[n]]]);
        if (common.m[0][0] + common.m[1][1] + common.m[2][2] < 0.1)
            return;
    }
    for (size_t q = 0; q < face->point_count; q++) {
        const cell_point point = cell_point_at(of->mesh, cell, &face->points[q]);
        const exact_sample exact = exact_at(of->field, point.at.rest, time);
        const matrix P = matrix_product(common, manufactured_stress(of, &point, &exact, time));
        double area[3], traction[3];
        face_area(of->mesh, cell, number, &point, area);
        for (int i = 0; i < 3; i++)
            traction[i] = P.m[i][0] * area[0] + P.m[i][1] * area[1] + P.m[i][2] * area[2];
        spread_from(of->mesh, &point, traction, force);
    }
}

void add_held_tractions(const manufactured *of, double time, const matrix *held, double *force) {
    for (size_t cell = 0; cell < of->mesh->cell_count; cell++)
        for (int face = 0; face < of->mesh->cells[cell].reference->face_count; face++)
            add_held_face(of, time, held, cell, face, force);
}

/* The second derivative of the energy along U_i (x) V_j. */
static double rank_one_stiffness(const exact_solid *solid, matrix F, int i, int j) {
    static const double STEP = 1e-5;
    const principal_axes axes = principal_axes_of(solid->dim, F);
    double stiffness = 0;
    for (int side = -1; side <= 1; side += 2) {
        matrix moved = F;
        for (int k = 0; k < 9; k++)
            moved.m[k / 3][k % 3] += side * STEP * axes.U.m[k / 3][i] * axes.V.m[k % 3][j];
        const matrix P = exact_stress(solid, moved);
        for (int k = 0; k < 9; k++)
            stiffness += side * P.m[k / 3][k % 3] * axes.U.m[k / 3][i] * axes.V.m[k % 3][j];
    }
    return stiffness / (2 * STEP);
}

bool is_elliptic(const manufactured *of, double time, double X[3], double *stretch) {
    static const double MILD_STRETCH = 0.8;
    const int dim = of->mesh->dim;
    *stretch = MILD_STRETCH;
    if (of->is_linear)
        return true;
    EACH_CELL_POINT(point, of->mesh) {
        const exact_sample exact = exact_at(of->field, point.at.rest, time);
        const matrix F = deformation_of(&exact);
        const principal_axes axes = principal_axes_of(dim, F);
        const double least = fmin(fmin(axes.stretch[0], axes.stretch[1]), axes.stretch[2]);
        const exact_solid solid = reference_solid(of->mesh, point.cell->material);
        for (int k = 0; k < dim * dim && least < *stretch; k++) {
            if (rank_one_stiffness(&solid, F, k / dim, k % dim) < 0) {
                *stretch = least;
                memcpy(X, point.at.rest, sizeof point.at.rest);
            }
        }
    }
    return *stretch == MILD_STRETCH;
}

error_sums measure_error(const cell_mesh *mesh, const exact_field *field, double time,
                         const double *displacement) {
    const size_t dim = (size_t)mesh->dim;
    error_sums sums = {0};
    EACH_CELL_POINT(point, mesh) {
        const exact_sample exact = exact_at(field, point.at.rest, time);
        double u[3] = {0};
        const matrix gradient =
            displacement ? interpolate_at(mesh, &point, displacement, u) : (matrix){{{0}}};
        error_add(&sums, point.volume, &exact, u, (const double *)&gradient);
    }
    for (size_t node = 0; node < mesh->node_count; node++) {
        const exact_sample exact = exact_at(field, mesh->nodes[node].rest, time);
        double u[3] = {0};
        if (displacement)
            memcpy(u, displacement + node * dim, dim * sizeof *u);
        error_add(&sums, 0, &exact, u, NULL);
    }
    return sums;
}
