/* Integrals over a file's own elements. */
#include "cases/commands/grade/grade.h"

#include <math.h>
#include <stdlib.h>

/* A block's shape functions at the points of a rule that is far more exact than they are. */
typedef struct {
    size_t points, width;
    double at[FLEXY_MAX_RULE_POINTS][3], weight[FLEXY_MAX_RULE_POINTS];
    double value[FLEXY_MAX_RULE_POINTS][FLEXY_MAX_NODES];
    double slope[FLEXY_MAX_RULE_POINTS][FLEXY_MAX_NODES][3];
} tabulation;

static const tabulation *tabulate(const flexy_block *block) {
    static tabulation table;
    table.width = flexy_shape_nodes(block->shape, block->degree);
    table.points = flexy_rule(block->shape, 2 * block->degree + 4, table.at, table.weight);
    for (size_t q = 0; q < table.points; q++)
        flexy_basis((flexy_element){block->shape, block->degree}, table.at[q], table.value[q],
                    table.slope[q]);
    return &table;
}

/* A vector, and its slopes along the reference axes. */
typedef struct {
    double value[3], slope[3][3];
} interpolant;

static interpolant interpolate(size_t width, const double *value, const double (*slope)[3],
                               const size_t *nodes, const double *nodal, size_t dim) {
    interpolant found = {0};
    for (size_t i = 0; width > 0 && i < dim; i++) {
        const double base = nodal[dim * nodes[0] + i];
        for (size_t n = 1; n < width; n++) {
            const double own = nodal[dim * nodes[n] + i] - base;
            found.value[i] += value[n] * own;
            for (size_t a = 0; a < dim; a++)
                found.slope[i][a] += slope[n][a] * own;
        }
        found.value[i] += base;
    }
    return found;
}

/* Returns the determinant of the map's Jacobian. */
static double invert(interpolant map, size_t dim, double inverse[3][3]) {
    double(*J)[3] = map.slope, determinant = 0;
    J[2][2] += dim == 2;
    for (int i = 0; i < 3; i++)
        for (int a = 0; a < 3; a++)
            inverse[a][i] = J[(i + 1) % 3][(a + 1) % 3] * J[(i + 2) % 3][(a + 2) % 3] -
                            J[(i + 1) % 3][(a + 2) % 3] * J[(i + 2) % 3][(a + 1) % 3];
    for (int a = 0; a < 3; a++)
        determinant += J[0][a] * inverse[a][0];
    for (int k = 0; k < 9; k++)
        inverse[k / 3][k % 3] /= determinant;
    return determinant;
}

static exact_sample sample_of(const interpolant *u, double inverse[3][3]) {
    exact_sample sample = {{u->value[0], u->value[1], u->value[2]}};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int a = 0; a < 3; a++)
                sample.gradient[i][j] += u->slope[i][a] * inverse[a][j];
    return sample;
}

/* A point a little outside a curved face takes the tangent plane of the nearest. */
bool reference_at(const reference *field, const double X[3], exact_sample *sample) {
    const scene *of = field->scene;
    if (!field->locator) {
        *sample = exact_at(of->exact, X, scene_time(of, scene_rows(of) - 1));
        return true;
    }
    const flexy_model *model = field->run.model;
    const size_t dim = (size_t)of->problem.body.dim;
    size_t element, nodes[FLEXY_MAX_NODES], own[FLEXY_MAX_NODES];
    double at[3], value[FLEXY_MAX_NODES], slope[FLEXY_MAX_NODES][3], rest[3 * FLEXY_MAX_NODES],
        inverse[3][3];
    if (!isfinite(flexy_locate(field->locator, X, &element, at)))
        return false;
    const size_t width = flexy_element_nodes(model, element, NULL, nodes);
    flexy_basis(flexy_element_kind(model, element), at, value, slope);
    for (size_t n = 0; n < width; n++) {
        const flexy_point point = flexy_node_point(model, nodes[n]);
        own[n] = n;
        for (size_t i = 0; i < dim; i++)
            rest[dim * n + i] = point.rest[i];
    }
    const double(*slopes)[3] = (const double(*)[3])slope;
    const interpolant map = interpolate(width, value, slopes, own, rest, dim),
                      u = interpolate(width, value, slopes, nodes,
                                      flexy_displacement(field->run.state), dim);
    invert(map, dim, inverse);
    *sample = sample_of(&u, inverse);
    for (size_t k = 0; k < dim * dim; k++)
        sample->u[k / dim] +=
            sample->gradient[k / dim][k % dim] * (X[k % dim] - map.value[k % dim]);
    return true;
}

void graded_move(graded_file *file, double times) {
    const mesh_file *mesh = file->mesh;
    for (size_t k = 0; k < mesh->arrays.node_count * (size_t)mesh->dim; k++)
        ((double *)mesh->arrays.rest)[k] += times * mesh->field[k];
}

size_t graded_measure(graded_file *file) {
    const flexy_arrays *arrays = &file->mesh->arrays;
    const size_t dim = (size_t)file->mesh->dim;
    size_t element = 0, first_bad = file->elements;
    file->volume = 0;
    for (const flexy_block *b = arrays->blocks; b < arrays->blocks + arrays->block_count; b++) {
        const tabulation *rule = tabulate(b);
        for (size_t e = 0; e < b->count; e++, element++) {
            double volume = 0, least = INFINITY, most = -INFINITY, inverse[3][3];
            for (size_t q = 0; q < rule->points; q++) {
                const double J = invert(interpolate(rule->width, rule->value[q], rule->slope[q],
                                                    b->nodes + e * rule->width, arrays->rest, dim),
                                        dim, inverse);
                volume += rule->weight[q] * J;
                least = fmin(least, J);
                most = fmax(most, J);
            }
            file->is_mirrored[element] = volume < 0;
            file->volume += fabs(volume);
            if (!(least > 0 || most < 0) && element < first_bad)
                first_bad = element;
        }
    }
    file->h = pow(file->volume / (double)file->elements, 1.0 / (double)dim);
    return first_bad;
}

typedef struct {
    const mesh_file *mesh;
    const reference *field, *coarser;
    error_sums error, change;
    double product, own; /* the integrals of u . u_ref and of u . u */
    double in_element;   /* and of the error's square */
} comparison;

static bool add_point(comparison *sums, const double X[3], double volume,
                      const exact_sample *given) {
    exact_sample truth, coarse;
    if (!reference_at(sums->field, X, &truth) ||
        (sums->coarser && !reference_at(sums->coarser, X, &coarse)))
        return complain("%s: the point (%g, %g, %g) lies outside the scene's body",
                        sums->mesh->name, X[0], X[1], X[2]);
    double check = truth.u[0] + truth.u[1] + truth.u[2];
    for (int k = 0; volume > 0 && k < 9; k++)
        check += truth.gradient[k / 3][k % 3];
    if (!isfinite(check))
        return complain("%s: the reference is not finite at (%g, %g, %g)", sums->mesh->name, X[0],
                        X[1], X[2]);
    error_add(&sums->error, volume, &truth, given->u,
              volume > 0 ? (const double *)given->gradient : NULL);
    if (sums->coarser)
        error_add(&sums->change, volume, &truth, coarse.u,
                  volume > 0 ? (const double *)coarse.gradient : NULL);
    for (int i = 0; i < 3; i++) {
        sums->product += volume * given->u[i] * truth.u[i];
        sums->own += volume * given->u[i] * given->u[i];
        sums->in_element += volume * pow(given->u[i] - truth.u[i], 2);
    }
    return true;
}

/* `is_seen` marks the nodes that have been added. Returns the error's root mean square, or NaN. */
static double add_element(comparison *sums, const tabulation *rule, const size_t *nodes,
                          bool *is_seen) {
    const mesh_file *mesh = sums->mesh;
    const size_t dim = (size_t)mesh->dim;
    double whole = sums->in_element = 0;
    for (size_t q = 0; q < rule->points; q++) {
        const interpolant map = interpolate(rule->width, rule->value[q], rule->slope[q], nodes,
                                            mesh->arrays.rest, dim),
                          u = interpolate(rule->width, rule->value[q], rule->slope[q], nodes,
                                          mesh->field, dim);
        double inverse[3][3];
        const double volume = rule->weight[q] * fabs(invert(map, dim, inverse));
        const exact_sample given = sample_of(&u, inverse);
        if (!add_point(sums, map.value, volume, &given))
            return NAN;
        whole += volume;
    }
    for (const size_t *node = nodes; node < nodes + rule->width; is_seen[*node++] = true) {
        exact_sample given = {0};
        double X[3] = {0};
        for (size_t i = 0; i < dim; i++) {
            X[i] = mesh->arrays.rest[dim * *node + i];
            given.u[i] = mesh->field[dim * *node + i];
        }
        if (!is_seen[*node] && !add_point(sums, X, 0, &given))
            return NAN;
    }
    return sqrt(sums->in_element / whole);
}

static void conclude(graded_file *file, const comparison *sums, double size) {
    double norms[NORMS];
    field_norms(&sums->error, norms);
    relative_errors(&sums->error, NULL, size, file->errors);
    const double square = norms[NORM_L2] * norms[NORM_L2] * sums->error.volume;
    file->multiple = sums->product / square;
    file->misfit = sqrt(fmax(1 - file->multiple * sums->product / sums->own, 0));
    for (size_t element = 0; element < file->elements; element++)
        file->element_error[element] /= norms[NORM_L2] > 0 ? norms[NORM_L2] : size;
}

bool graded_compare(graded_file *file, const reference *field, double size,
                    const reference *coarser, double change[NORMS]) {
    const flexy_arrays *arrays = &file->mesh->arrays;
    comparison sums = {file->mesh, field, coarser};
    bool *is_seen = calloc(arrays->node_count, sizeof *is_seen);
    bool good = is_seen || complain("not enough memory to grade %s", file->mesh->name);
    double *error = file->element_error;
    for (size_t b = 0; is_seen && good && b < arrays->block_count; b++) {
        const tabulation *rule = tabulate(&arrays->blocks[b]);
        for (size_t e = 0; good && e < arrays->blocks[b].count; e++)
            good = !isnan(*error++ = add_element(
                              &sums, rule, arrays->blocks[b].nodes + e * rule->width, is_seen));
    }
    free(is_seen);
    if (good)
        conclude(file, &sums, size);
    if (good && coarser)
        relative_errors(&sums.change, NULL, size, change);
    return good;
}
