#include "thesis.h"

#include "matrix.h"

#include <math.h>

#define EACH(i) for (int(i) = 0; (i) < dim; (i)++)

partials partials_of(box_field *field, int dim, const double box[3]) {
    static const double step = 2e-3, offset[4] = {-2, -1, 1, 2}, weight[4] = {1, -8, 8, -1};
    partials d = {{{0}}};
    EACH(j) for (int p = 0; p < 4; p++) {
        double once[3] = {box[0], box[1], box[2]}, value[3];
        once[j] += step * offset[p];
        field(dim, once, value);
        EACH(c) d.first[j][c] += weight[p] * value[c] / (12 * step);
        EACH(k) for (int q = 0; q < 4; q++) {
            double twice[3] = {once[0], once[1], once[2]};
            twice[k] += step * offset[q];
            field(dim, twice, value);
            EACH(c) d.second[j][k][c] += weight[p] * weight[q] * value[c] / pow(12 * step, 2);
        }
    }
    return d;
}

/* The rest shape's geometry at one point. Rows of `basis` are G_i, and of `dual` G^i. */
typedef struct {
    matrix basis, dual, inverse_metric;
    double christoffel[3][3][3]; /* Gamma^i_jk */
} geometry;

/* In 2D the third row is the unit normal of the plane. */
static matrix rows_of(int dim, const partials *field) {
    matrix rows = {.m[2][2] = dim == 2};
    EACH(j) EACH(i) rows.m[j][i] = field->first[j][i];
    return rows;
}

static geometry geometry_of(int dim, const partials *rest) {
    geometry g = {.basis = rows_of(dim, rest)};
    g.dual = matrix_transposed(matrix_inverse(g.basis));
    g.inverse_metric = matrix_product(g.dual, matrix_transposed(g.dual));
    EACH(i) EACH(j) EACH(k) EACH(c) {
        g.christoffel[i][j][k] += g.dual.m[i][c] * rest->second[j][k][c];
    }
    return g;
}

/* U^i|j, U^i|jk, and the part of that which the extra Christoffel term makes. */
typedef struct {
    double first[3][3], second[3][3][3], extra[3][3][3];
} covariant;

/* The components (6.26) of a field in the aligned basis, whose duals are the rows of `turned`. */
static covariant resolved(int dim, const matrix *turned, const partials *field) {
    covariant U = {{{0}}};
    EACH(i) EACH(j) EACH(c) {
        U.first[i][j] += turned->m[i][c] * field->first[j][c];
        EACH(k) U.second[i][j][k] += turned->m[i][c] * field->second[j][k][c];
    }
    return U;
}

/* (6.30), with the signs of (5.44). The first derivative needs no term, by (5.43). */
static void add_christoffel_terms(const thesis_scheme *scheme, const geometry *g, covariant *U) {
    const int dim = scheme->dim;
    const matrix metric = matrix_product(g->basis, matrix_transposed(g->basis));
    EACH(i) EACH(j) EACH(k) {
        double *extra = &U->extra[i][j][k];
        EACH(l) {
            if (scheme->christoffel != NO_CHRISTOFFEL_TERM)
                U->second[i][j][k] -= U->first[i][l] * g->christoffel[l][j][k];
            if (scheme->christoffel == BOTH_CHRISTOFFEL_TERMS)
                *extra += U->first[l][j] * g->christoffel[i][l][k];
            if (scheme->christoffel == BOTH_TERMS_LOWERED)
                EACH(m) EACH(s) {
                    *extra -= g->inverse_metric.m[i][m] * metric.m[s][l] * U->first[l][j] *
                              g->christoffel[s][m][k];
                }
        }
        U->second[i][j][k] += *extra;
    }
}

/* Hooke's law: sigma^ij from U^i|j, or sigma^ij|k from U^i|jk. */
static double stress(int dim, lame_constants c, const geometry *g, const matrix *gradient, int i,
                     int j) {
    const matrix *metric = &g->inverse_metric;
    double sum = 0;
    EACH(s) {
        sum += c.lambda * gradient->m[s][s] * metric->m[i][j] +
               c.mu * (gradient->m[i][s] * metric->m[s][j] + gradient->m[j][s] * metric->m[s][i]);
    }
    return sum;
}

/* Where a point lies along each axis: `side` is -1 or 1 on a face and 0 inside. */
typedef struct {
    int side[3];
    double spacing[3];
} location;

/* E^i: (5.25) or (5.30) inside, and (6.54) without its traction on a face. */
static double elastic_component(const thesis_scheme *scheme, lame_constants c, const geometry *g,
                                const covariant *U, const location *at, int i) {
    const int dim = scheme->dim;
    double sum = 0;
    if (scheme->simplified && !at->side[0] && !at->side[1] && !at->side[2]) {
        EACH(j) EACH(k) sum += U->second[i][j][k] * g->inverse_metric.m[k][j];
        return (c.lambda + 2 * c.mu) * sum;
    }
    EACH(k) {
        matrix gradient = {{{0}}}, slope = {{{0}}};
        EACH(p) EACH(j) {
            gradient.m[p][j] = U->first[p][j];
            if (!at->side[k] || (!scheme->plain && j != k))
                slope.m[p][j] = U->second[p][j][k];
            else if (!scheme->plain && scheme->extra_term_on_faces)
                slope.m[p][j] = U->extra[p][j][k];
        }
        sum += stress(dim, c, g, &slope, i, k);
        if (at->side[k])
            sum -= 2 / at->spacing[k] * at->side[k] * stress(dim, c, g, &gradient, i, k);
    }
    return sum;
}

static void force_per_volume(const thesis_scheme *scheme, const location *at, const partials *rest,
                             const partials *now, const partials *velocity, double force[3]) {
    const int dim = scheme->dim;
    const geometry g = geometry_of(dim, rest);
    const matrix F = matrix_product(matrix_transposed(rows_of(dim, now)), g.dual);
    const matrix back = scheme->unaligned ? (matrix){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}
                                          : matrix_transposed(rotation_of(dim, F));
    const matrix basis = matrix_product(g.basis, back), dual = matrix_product(g.dual, back);

    /* (5.39): the aligned copy of the rest shape has derivatives delta^i_j and Gamma^i_jk. */
    covariant U = resolved(dim, &dual, now), V = resolved(dim, &dual, velocity);
    EACH(i) {
        U.first[i][i] -= 1;
        EACH(j) EACH(k) U.second[i][j][k] -= g.christoffel[i][j][k];
    }
    add_christoffel_terms(scheme, &g, &U);
    add_christoffel_terms(scheme, &g, &V);

    const lame_constants viscous = {0, scheme->damping / 2}; /* (6.86) */
    force[0] = force[1] = force[2] = 0;
    EACH(i) {
        const double component = elastic_component(scheme, scheme->constants, &g, &U, at, i) +
                                 elastic_component(scheme, viscous, &g, &V, at, i);
        EACH(c) force[c] += component * basis.m[i][c];
    }
}

void thesis_interior_force(const thesis_scheme *scheme, const partials *rest, const partials *now,
                           double force[3]) {
    force_per_volume(scheme, &(location){{0}}, rest, now, &(partials){{{0}}}, force);
}

/* The two nodes of a first difference, as offsets in a nodal vector, and the distance between. */
typedef struct {
    ptrdiff_t behind, ahead;
    double span;
} difference;

static partials differenced(int dim, const double *value, const difference along[3],
                            const ptrdiff_t stride[3], const location *at) {
    partials d = {{{0}}};
    EACH(j) EACH(c) {
        const double *v = value + c;
        const difference a = along[j];
        d.first[j][c] = (v[a.ahead] - v[a.behind]) / a.span;
        EACH(k) {
            const difference b = along[k];
            if (k != j)
                d.second[j][k][c] = (v[a.ahead + b.ahead] - v[a.behind + b.ahead] -
                                     v[a.ahead + b.behind] + v[a.behind + b.behind]) /
                                    (a.span * b.span);
        }
        v -= at->side[j] * stride[j]; /* a face takes its neighbour's */
        d.second[j][j][c] = (v[stride[j]] - 2 * v[0] + v[-stride[j]]) / pow(at->spacing[j], 2);
    }
    return d;
}

node_balance thesis_nodal_force(const thesis_scheme *scheme, const node_grid *grid, size_t node) {
    const int dim = scheme->dim;
    location at = {{0}};
    difference along[3] = {{0}};
    ptrdiff_t stride[3] = {0}, step = dim;
    size_t remaining = node;
    EACH(j) {
        const int last = grid->shape[j] - 1, index = (int)(remaining % (size_t)grid->shape[j]);
        const int ahead = index < last, behind = index == last || (index > 0 && !scheme->forward);
        at.side[j] = (index == last) - (index == 0);
        at.spacing[j] = 1.0 / last;
        along[j] = (difference){-behind * step, ahead * step, (ahead + behind) * at.spacing[j]};
        stride[j] = step;
        step *= grid->shape[j];
        remaining /= (size_t)grid->shape[j];
    }
    const size_t offset = node * (size_t)dim;
    const partials rest = differenced(dim, grid->rest + offset, along, stride, &at);
    const partials velocity = differenced(dim, grid->velocity + offset, along, stride, &at);
    partials now = differenced(dim, grid->displacement + offset, along, stride, &at);
    EACH(j) EACH(c) {
        now.first[j][c] += rest.first[j][c];
        EACH(k) now.second[j][k][c] += rest.second[j][k][c];
    }

    const geometry g = geometry_of(dim, &rest);
    node_balance found = {.volume = fabs(matrix_determinant(g.basis))};
    EACH(j) found.volume *= at.spacing[j] / (at.side[j] ? 2 : 1);
    force_per_volume(scheme, &at, &rest, &now, &velocity, found.force);
    EACH(j) {
        found.force[j] *= found.volume;
        if (at.side[j]) /* (6.48), with the length of G^j that it leaves out */
            found.area[j] = found.volume * 2 / at.spacing[j] * sqrt(g.inverse_metric.m[j][j]);
    }
    return found;
}

/* With m = lambda + 2 mu, a radial displacement obeys m u'' + b u'/r + c u/r^2 = 0, where (b, c) is
 * (m, -m) in Navier's equation. Leaving out the Christoffel term adds (-mu, lambda + mu), and the
 * second one adds (mu, lambda - mu). So u is a sum of two powers of r, which the radial stress
 * m u' + lambda u/r on the two faces fixes. */
double thesis_ring_displacement(const pressed_ring *ring, christoffel_terms christoffel,
                                double radius) {
    const lame_constants k = plane_stress_constants(ring->young, ring->poisson);
    const double m = k.lambda + 2 * k.mu;
    double b = m, c = -m;
    if (christoffel == NO_CHRISTOFFEL_TERM) {
        b -= k.mu;
        c += k.lambda + k.mu;
    } else if (christoffel == BOTH_CHRISTOFFEL_TERMS) {
        b += k.mu;
        c += k.lambda - k.mu;
    }
    const double mean = (m - b) / (2 * m), half_gap = sqrt(mean * mean - c / m);
    const double p = mean + half_gap, q = mean - half_gap, bore = ring->inner / ring->outer;
    const double r = radius / ring->outer;
    return -ring->pressure * ring->outer / (pow(bore, p - 1) - pow(bore, q - 1)) *
           (pow(r, p) / (m * p + k.lambda) - pow(r, q) / (m * q + k.lambda));
}
