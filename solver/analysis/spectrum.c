/* By a block Krylov method on T = K^-1 L, whose eigenvalues are 1 / mu. The negative ones and the
 * wanted positive ones lie at the two ends of its spectrum. */
#include "analysis/spectrum.h"

#include "analysis/newton.h"
#include "math/array.h"

#include <cblas.h>
#include <gsl/gsl_sort_double.h>
#include <lapacke.h>

/* Each search also follows some random vectors, for the modes that a symmetry hides from the last
 * search's. */
enum { MOST_COLUMNS = 200, RANDOM_VECTORS = 2, RANDOM_DEPTH = 3, MOST_ROUNDS = 40 };

/* On a residual, over its eigenvalue; whose error is about the square of that. */
static const double NEAR_TOLERANCE = 0.01, FAR_TOLERANCE = 0.1;

/* An unsymmetric T has false Ritz values about zero, which this share of the wanted ones bars. */
static const double LEAST_NEGATIVE = 0.02;

/* L sums the squared slopes between neighbouring nodes, which needs nothing of the scheme. */
struct fx_link {
    size_t from, to;
    double weight;
};

static bool are_neighbours(size_t a, size_t b, size_t side) {
    for (size_t stride = 1; stride <= b; stride *= side)
        if (b - a == stride)
            return b / stride % side > 0;
    return false;
}

/* Returns their number, and only counts them if there is no room yet. */
static size_t list_links(const flexy_model *model, struct fx_link *links) {
    const fx_mesh *mesh = &model->discrete.mesh;
    const size_t elements = flexy_element_count(model);
    size_t count = 0, nodes[FLEXY_MAX_NODES];
    for (size_t element = 0; element < elements; element++) {
        flexy_shape shape;
        const size_t own = flexy_element_nodes(model, element, &shape, nodes),
                     side = (size_t)lround(pow((double)own, 1.0 / mesh->dim));
        for (size_t b = 1; b < own; b++) {
            for (size_t a = 0; a < b; a++) {
                if (!flexy_is_simplex(shape) && !are_neighbours(a, b, side))
                    continue;
                const double length =
                    vector_norm(vector_sub(vector_at(mesh->rest, mesh->dim, nodes[a]),
                                           vector_at(mesh->rest, mesh->dim, nodes[b])));
                if (length <= 1e-12 * mesh->size)
                    continue;
                const double volume = fmin(mesh->volume[nodes[a]], mesh->volume[nodes[b]]);
                if (links)
                    links[count] = (struct fx_link){nodes[a], nodes[b], volume / (length * length)};
                count++;
            }
        }
    }
    return count;
}

fx_spectrum fx_spectrum_make(fx_pool *pool, const flexy_model *model, fx_linear_map *solve,
                             void *context) {
    const fx_mesh *mesh = &model->discrete.mesh;
    fx_spectrum spectrum = {mesh, solve, context, .link_count = list_links(model, NULL)};
    spectrum.links = FX_TAKE(pool, spectrum.link_count, struct fx_link);
    if (spectrum.links)
        list_links(model, spectrum.links);
    spectrum.V = FX_TAKE(pool, mesh->dofs * MOST_COLUMNS, double);
    spectrum.LV = FX_TAKE(pool, mesh->dofs * MOST_COLUMNS, double);
    spectrum.TV = FX_TAKE(pool, mesh->dofs * MOST_COLUMNS, double);
    spectrum.vectors = FX_TAKE(pool, mesh->dofs * FX_MOST_VALUES, double);
    spectrum.H = FX_TAKE(pool, (size_t)MOST_COLUMNS * MOST_COLUMNS, double);
    spectrum.Z = FX_TAKE(pool, (size_t)MOST_COLUMNS * MOST_COLUMNS, double);
    spectrum.work = FX_TAKE(pool, 2 * mesh->dofs, double);
    return spectrum;
}

/* With a little of the displacement itself, so that a translation has a length. */
static void by_L(const fx_spectrum *spectrum, const double *x, double *y) {
    const fx_mesh *mesh = spectrum->mesh;
    const size_t dim = (size_t)mesh->dim;
    for (size_t node = 0; node < mesh->nodes; node++)
        for (size_t dof = node * dim; dof < (node + 1) * dim; dof++)
            y[dof] = mesh->volume[node] / (mesh->size * mesh->size) * x[dof];
    for (size_t k = 0; k < spectrum->link_count; k++) {
        const struct fx_link link = spectrum->links[k];
        for (size_t i = 0; i < dim; i++) {
            const double pull = link.weight * (x[link.to * dim + i] - x[link.from * dim + i]);
            y[link.to * dim + i] += pull;
            y[link.from * dim + i] -= pull;
        }
    }
}

static double *column(const fx_spectrum *spectrum, double *matrix, int j) {
    return matrix + (size_t)j * spectrum->mesh->dofs;
}

/* y = keep y + s A z, over so many columns */
static void combine(const fx_spectrum *spectrum, int columns, const double *A, double s,
                    const double *z, double keep, double *y) {
    const int n = (int)spectrum->mesh->dofs;
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, columns, s, A, n, z, 1, keep, y, 1);
}

static void orthogonalise(const fx_spectrum *spectrum, int columns, double *v) {
    const int n = (int)spectrum->mesh->dofs;
    double parts[MOST_COLUMNS];
    cblas_dgemv(CblasColMajor, CblasTrans, n, columns, 1, spectrum->LV, n, v, 1, 0, parts, 1);
    combine(spectrum, columns, spectrum->V, -1, parts, 1, v);
}

/* Returns false if the direction is nothing new, or there is no room. */
static bool append(fx_spectrum *spectrum, const double *direction) {
    const size_t n = spectrum->mesh->dofs;
    const int m = spectrum->size;
    const double size = array_largest(n, direction);
    if (m == MOST_COLUMNS || !(size > 0))
        return false;
    double *v = memcpy(column(spectrum, spectrum->V, m), direction, n * sizeof *v),
           *Lv = column(spectrum, spectrum->LV, m);
    array_scale(n, v, 1 / size);
    for (int pass = 0; pass < 2 && m > 0; pass++)
        orthogonalise(spectrum, m, v);
    if (!(array_largest(n, v) > 1e-10))
        return false;
    by_L(spectrum, v, Lv);
    const double length = sqrt(array_dot(n, v, Lv));
    array_scale(n, v, 1 / length);
    array_scale(n, Lv, 1 / length);
    spectrum->solve(spectrum->context, Lv, column(spectrum, spectrum->TV, spectrum->size++));
    return true;
}

static void append_random(fx_spectrum *spectrum) {
    const size_t n = spectrum->mesh->dofs;
    double *load = spectrum->work, *x = load + n;
    fx_random_vector(spectrum->mesh, spectrum->seed++ % 100000, load);
    spectrum->solve(spectrum->context, load, x);
    const double *next = x;
    for (int depth = 0; depth < RANDOM_DEPTH && append(spectrum, next); depth++)
        next = column(spectrum, spectrum->TV, spectrum->size - 1);
}

/* The Ritz values of T on a basis of `size`, and which of them are wanted, in the order of mu. */
typedef struct {
    int size, count, negative;
    double real[MOST_COLUMNS], imaginary[MOST_COLUMNS];
    size_t wanted[FX_MOST_VALUES];
} ritz_values;

static fx_search_result project(fx_spectrum *spectrum, bool is_symmetric, ritz_values *ritz) {
    const int m = spectrum->size, n = (int)spectrum->mesh->dofs;
    double *H = is_symmetric ? spectrum->Z : spectrum->H, key[MOST_COLUMNS];
    *ritz = (ritz_values){m};
    if (m == 0)
        return FX_FOUND;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, m, n, 1, spectrum->LV, n, spectrum->TV,
                n, 0, H, m);
    /* A solve's error lies along the softest mode. One triangle alone would spread it to all. */
    for (int j = 0; is_symmetric && j < m; j++)
        for (int i = 0; i < j; i++)
            H[i + j * m] = (H[i + j * m] + H[j + i * m]) / 2;
    if (!isfinite(array_largest((size_t)m * (size_t)m, H)) ||
        (is_symmetric ? LAPACKE_dsyev(LAPACK_COL_MAJOR, 'V', 'U', m, H, m, ritz->real)
                      : LAPACKE_dgeev(LAPACK_COL_MAJOR, 'N', 'V', m, H, m, ritz->real,
                                      ritz->imaginary, NULL, 1, spectrum->Z, m)) != 0)
        return FX_NOT_FOUND;
    size_t rank[MOST_COLUMNS], positive[FX_POSITIVE_VALUES];
    for (int k = 0; k < m; k++)
        key[k] = -hypot(ritz->real[k], ritz->imaginary[k]);
    gsl_sort_index(rank, key, 1, (size_t)m);
    int positives = 0;
    double least = 0;
    for (int j = 0; j < m && -key[rank[j]] > least; j++) {
        if (ritz->real[rank[j]] < 0 && ritz->negative == FX_MOST_NEGATIVE)
            return FX_TOO_MANY_NEGATIVE;
        if (ritz->real[rank[j]] < 0) {
            ritz->wanted[ritz->negative++] = rank[j];
        } else if (positives < FX_POSITIVE_VALUES) {
            positive[positives++] = rank[j];
            if (positives == FX_POSITIVE_VALUES)
                least = -key[rank[j]] * (is_symmetric ? 1e-4 : LEAST_NEGATIVE);
        }
    }
    ritz->count = ritz->negative + positives;
    size_t chosen[FX_MOST_VALUES];
    for (int j = 0; j < ritz->count; j++) {
        const size_t k = j < ritz->negative ? ritz->wanted[j] : positive[j - ritz->negative];
        chosen[j] = k;
        key[j] = creal(1 / (ritz->real[k] + ritz->imaginary[k] * I));
    }
    gsl_sort_index(rank, key, 1, (size_t)ritz->count);
    for (int j = 0; j < ritz->count; j++)
        ritz->wanted[j] = chosen[rank[j]];
    return FX_FOUND;
}

/* Keeps T times each wanted vector, and adds the residuals that are too large to the basis. A
 * complex vector is two columns of Z, and each gives its part. Returns whether any was too large.
 */
static bool extend(fx_spectrum *spectrum, const ritz_values *ritz) {
    const size_t n = spectrum->mesh->dofs, m = (size_t)ritz->size;
    double *r = spectrum->work, *Lr = r + n;
    bool is_unconverged = false;
    spectrum->kept = ritz->count;
    for (int j = 0; j < ritz->count; j++) {
        const size_t k = ritz->wanted[j];
        double *x = column(spectrum, spectrum->vectors, j);
        combine(spectrum, ritz->size, spectrum->TV, 1, spectrum->Z + k * m, 0, x);
        /* Whatever a residual has within the basis is round-off, which no more vectors cure. */
        orthogonalise(spectrum, ritz->size, memcpy(r, x, n * sizeof *r));
        by_L(spectrum, r, Lr);
        const bool is_near = j == ritz->negative || j + 1 == ritz->negative;
        if (sqrt(array_dot(n, r, Lr)) >
            (is_near ? NEAR_TOLERANCE : FAR_TOLERANCE) * hypot(ritz->real[k], ritz->imaginary[k]))
            is_unconverged |= append(spectrum, r) || spectrum->size == MOST_COLUMNS;
    }
    return is_unconverged;
}

static void restart(fx_spectrum *spectrum) {
    spectrum->size = 0;
    for (int j = 0; j < spectrum->kept; j++)
        append(spectrum, column(spectrum, spectrum->vectors, j));
}

double fx_least_eigenvalue(const fx_eigenvalues *all) {
    double least = INFINITY;
    for (int k = 0; k < all->count; k++)
        if (cabs(all->value[k]) < fabs(least))
            least = copysign(cabs(all->value[k]), creal(all->value[k]));
    return least;
}

static void hand_over(const fx_spectrum *spectrum, const ritz_values *ritz, fx_eigenvalues *found,
                      double *mode) {
    *found = (fx_eigenvalues){ritz->count, ritz->negative};
    const size_t n = spectrum->mesh->dofs;
    int nearest = 0;
    for (int j = 0; j < ritz->count; j++) {
        const size_t k = ritz->wanted[j];
        found->value[j] = 1 / (ritz->real[k] + ritz->imaginary[k] * I);
        nearest = cabs(found->value[j]) < cabs(found->value[nearest]) ? j : nearest;
    }
    memcpy(mode, column(spectrum, spectrum->vectors, nearest), n * sizeof *mode);
    by_L(spectrum, mode, spectrum->work);
    if (ritz->count > 0)
        array_scale(n, mode, 1 / sqrt(array_dot(n, mode, spectrum->work)));
}

fx_search_result fx_find_eigenvalues(fx_spectrum *spectrum, bool is_symmetric, bool is_indefinite,
                                     fx_eigenvalues *found, double *mode) {
    /* A repeated eigenvalue shows only as often as there are vectors to start from. */
    int randoms = spectrum->kept > 0 ? RANDOM_VECTORS : FX_POSITIVE_VALUES,
        known = spectrum->kept > FX_POSITIVE_VALUES ? spectrum->kept - FX_POSITIVE_VALUES : 0;
    restart(spectrum);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (; randoms > 0; randoms--)
            append_random(spectrum);
        ritz_values ritz;
        const fx_search_result result = project(spectrum, is_symmetric, &ritz);
        if (result != FX_FOUND)
            return result;
        const bool is_unconverged = extend(spectrum, &ritz);
        if (ritz.negative > known + 1 || (is_indefinite && ritz.negative == 0)) {
            randoms = RANDOM_VECTORS;
            known = ritz.negative;
        } else if (!is_unconverged) {
            hand_over(spectrum, &ritz, found, mode);
            return FX_FOUND;
        }
        if (spectrum->size + RANDOM_VECTORS * RANDOM_DEPTH > MOST_COLUMNS)
            restart(spectrum);
    }
    return FX_NOT_FOUND;
}
