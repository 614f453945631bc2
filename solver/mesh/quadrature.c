#include "mesh/quadrature.h"

#include "math/array.h"
#include "mesh/lattice.h"
#include "mesh/sampling.h"

#include <gsl/gsl_sf_legendre.h>

/* By the number of directions, since the work multiplies with each: the error that a panel may
 * leave, relative to the largest value, and how closely a jump is located, in cells. */
static const double TOLERANCE[] = {0, 1e-10, 1e-6, 2e-4}, NARROWEST[] = {0, 1e-13, 1e-10, 1e-7};

/* A panel is smooth when its two highest Legendre terms are this small. The rule's own error is
 * then about their square. */
static const double SMOOTH = 1e-4;

enum { MOST_PENDING = 64, MOST_CUTS = 400, FACE_NODES = FX_MAX_POINTS * FX_MAX_POINTS };

typedef struct {
    fx_quadrature *rule;
    const fx_part *part;
    fx_index cell;                  /* on a lattice */
    int directions, axis[3], nodes; /* the free axes; the nodes along one */
    int panels[3];
    flexy_point point;
    /* A simplex is integrated as a cube that is collapsed. */
    bool collapses;
    fx_part_map map;
    vector cube;
} integration;

/* At the nodes of the directions that are still to be integrated: the rest position, and its slopes
 * along the directions that have been fixed. */
typedef struct {
    const vector *X, *slope[3];
} section;

/* The integrals over the inner directions, at one coordinate of an outer one. */
typedef struct {
    fx_integral node[FACE_NODES], sum;
    double shape[FX_MAX_POINTS];
} slice;

static int power(int base, int exponent) {
    return exponent == 0 ? 1 : base * (exponent == 1 ? 1 : exponent == 2 ? base : base * base);
}

static void contract(int nodes, int count, const double *weight, const vector *from, vector *to) {
    for (int i = 0; i < count; i++) {
        to[i] = (vector){{0}};
        for (int k = 0; k < nodes; k++)
            to[i] = vector_axpy(to[i], weight[k], from[k * count + i]);
    }
}

static void hats(const fx_rule *nodes, double x, double *value) {
    int k = 1;
    while (k + 1 < nodes->count && x > nodes->point[k])
        k++;
    memset(value, 0, (size_t)nodes->count * sizeof *value);
    value[k] = (x - nodes->point[k - 1]) / (nodes->point[k] - nodes->point[k - 1]);
    value[k - 1] = 1 - value[k];
}

static fx_integral integrand_at(const integration *in, tensor G) {
    const fx_quadrature *rule = in->rule;
    fx_integral value = rule->integrand(in->part, &in->point,
                                        fx_unit_normal(rule->mesh, in->part, G), rule->context);
    array_scale(FX_COMPONENTS, value.v, fx_part_measure(in->part, G));
    return value;
}

static fx_integral integrand_in_simplex(integration *in) {
    const vector own = fx_collapse(in->part, in->cube), at = fx_mapped(&in->map, own.v);
    tensor G;
    in->point = fx_point_within(in->rule->mesh, in->part, at.v, &G);
    in->point.time = in->rule->time;
    return integrand_at(in, G);
}

static void integrate_line(integration *in, int level, const section *at, fx_integral *integrals);

/* NOLINTBEGIN(misc-no-recursion): once for each direction */
static void take_slice(integration *in, int level, const section *at, double x, slice *out) {
    const int a = in->axis[level], count = power(in->nodes, level);
    const fx_mesh *mesh = in->rule->mesh;
    const fx_rule *line = &in->part->block->line;
    double slope[FX_MAX_POINTS];
    fx_lagrange(line, x, out->shape, slope);
    if (mesh->lattice)
        in->point.box[a] = (in->cell.i[a] + x) / mesh->lattice->cells.i[a];
    vector X[FACE_NODES], along[3][FACE_NODES];
    contract(in->nodes, count, out->shape, at->X, X);
    contract(in->nodes, count, slope, at->X, along[level]);
    for (int outer = level + 1; outer < in->directions; outer++)
        contract(in->nodes, count, out->shape, at->slope[outer], along[outer]);
    if (in->rule->has_hats)
        hats(line, x, out->shape);
    in->cube.v[level] = x;
    if (in->collapses) /* the collapse's own Jacobian is left out of what must be smooth */
        array_scale((size_t)in->nodes, out->shape, pow(1 - x, level));
    if (level == 0 && in->collapses) {
        out->node[0] = integrand_in_simplex(in);
    } else if (level > 0) {
        integrate_line(in, level - 1, &(section){X, {along[0], along[1], along[2]}}, out->node);
    } else {
        tensor columns = IDENTITY;
        for (int d = 0; d < in->directions; d++)
            vector_store(columns.m[in->axis[d]], 3, 0, along[d][0]);
        vector_store(in->point.rest, 3, 0, X[0]);
        if (!mesh->lattice)
            in->point = fx_point_of(mesh, X[0], in->point.time);
        out->node[0] = integrand_at(in, tensor_transpose(columns));
    }
    out->sum = (fx_integral){{0}};
    for (int i = 0; i < count; i++)
        array_axpy(FX_COMPONENTS, out->sum.v, 1, out->node[i].v);
}

static double size_of(const integration *in, fx_integral a) {
    return sqrt(array_dot((size_t)in->rule->judged, a.v, a.v));
}

static double distance(const integration *in, fx_integral a, fx_integral b) {
    array_axpy(FX_COMPONENTS, a.v, -1, b.v);
    return size_of(in, a);
}

typedef struct {
    double low, high;
} interval;

/* Closes in on a jump. False if the difference fades instead, as a continuous function's does. */
static bool find_jump(integration *in, int level, const section *at, fx_integral below,
                      fx_integral above, interval *around) {
    const double first = distance(in, below, above);
    while (around->high - around->low > NARROWEST[in->directions]) {
        const double x = (around->low + around->high) / 2;
        slice middle;
        take_slice(in, level, at, x, &middle);
        const bool is_below = distance(in, middle.sum, below) < distance(in, middle.sum, above);
        *(is_below ? &around->low : &around->high) = x;
        *(is_below ? &below : &above) = middle.sum;
        if (!(distance(in, below, above) > 0.2 * first))
            return false;
    }
    return in->rule->has_jump = true;
}

/* Where to cut a panel that is not smooth. The sliver that comes back is left out. */
static interval find_cut(integration *in, int level, const section *at, interval panel,
                         const slice *slices) {
    int steepest = 1;
    for (int q = 2; q < in->rule->panel.count; q++)
        if (distance(in, slices[q].sum, slices[q - 1].sum) >
            distance(in, slices[steepest].sum, slices[steepest - 1].sum))
            steepest = q;
    const double width = panel.high - panel.low, middle = panel.low + width / 2;
    interval around = {panel.low + width * in->rule->panel.point[steepest - 1],
                       panel.low + width * in->rule->panel.point[steepest]};
    return find_jump(in, level, at, slices[steepest - 1].sum, slices[steepest].sum, &around)
               ? around
               : (interval){middle, middle};
}

/* Returns the size of the panel's two highest terms, and gives that of its largest value. */
static double sample_panel(integration *in, int level, const section *at, interval panel,
                           slice *slices, double *largest) {
    fx_integral highest[2] = {{{0}}};
    *largest = 0;
    for (int q = 0; q < in->rule->panel.count; q++) {
        const double share = in->rule->panel.point[q];
        take_slice(in, level, at, (1 - share) * panel.low + share * panel.high, &slices[q]);
        for (int term = 0; term < 2; term++)
            array_axpy(FX_COMPONENTS, highest[term].v, in->rule->highest[term][q], slices[q].sum.v);
        *largest = fmax(*largest, size_of(in, slices[q].sum));
    }
    return size_of(in, highest[0]) + size_of(in, highest[1]);
}

static void integrate_line(integration *in, int level, const section *at, fx_integral *integrals) {
    const int count = power(in->nodes, level), panels = in->panels[level];
    memset(integrals, 0, (size_t)count * (size_t)in->nodes * sizeof *integrals);
    for (int p = 0; p < panels; p++) {
        interval pending[MOST_PENDING];
        pending[0] = (interval){(double)p / panels, (double)(p + 1) / panels};
        for (int waiting = 1, cuts = 0; waiting > 0;) {
            const interval panel = pending[--waiting];
            const double width = panel.high - panel.low;
            slice slices[FX_MAX_POINTS];
            double largest;
            const double rough = sample_panel(in, level, at, panel, slices, &largest);
            const double peak = in->rule->peak[level] = fmax(in->rule->peak[level], largest);
            if (rough > SMOOTH * largest &&
                rough * width * panels > TOLERANCE[in->directions] * peak &&
                waiting + 2 <= MOST_PENDING && cuts++ < MOST_CUTS) {
                const interval cut = find_cut(in, level, at, panel, slices);
                pending[waiting++] = (interval){cut.high, panel.high};
                pending[waiting++] = (interval){panel.low, cut.low};
                continue;
            }
            for (int q = 0; q < in->rule->panel.count; q++)
                for (int k = 0; k < in->nodes; k++)
                    array_axpy((size_t)count * FX_COMPONENTS,
                               (double *)(integrals + (ptrdiff_t)k * count),
                               in->rule->panel.weight[q] * slices[q].shape[k] * width,
                               (const double *)slices[q].node);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

static void choose_panel(fx_quadrature *rule, int degree) {
    rule->panel = fx_lobatto(degree + 4 < FX_MAX_POINTS ? degree + 4 : FX_MAX_POINTS);
    for (int term = 0; term < 2; term++) {
        const int n = rule->panel.count - 1 - term;
        for (int q = 0; q < rule->panel.count; q++)
            rule->highest[term][q] = (2 * n + 1) * rule->panel.weight[q] *
                                     gsl_sf_legendre_Pl(n, 2 * rule->panel.point[q] - 1);
    }
}

double fx_parts_across(const fx_mesh *mesh, const fx_part *part, int axis) {
    const vector own = tensor_column(fx_map_of(part).axes, axis);
    if (mesh->lattice)
        return mesh->lattice->cells.i[array_largest_at(3, own.v)];
    const vector centre = fx_part_centre(part), extent = vector_sub(mesh->high, mesh->low);
    tensor G;
    fx_point_within(mesh, part, centre.v, &G);
    const vector edge = tensor_apply(G, own);
    double share = 0;
    for (int i = 0; i < mesh->dim; i++)
        share = fmax(share, fabs(edge.v[i]) / extent.v[i]);
    return 1 / share;
}

/* A simplex's shape functions are polynomials of the same degree along each axis of the cube. */
static void gather_from_cube(const integration *in, const fx_integral *cube,
                             fx_integral *integrals) {
    const flexy_element own = {fx_part_shape(in->part), in->nodes - 1, FLEXY_LOBATTO};
    const size_t count = flexy_shape_nodes(own.shape, own.degree);
    const double *point = in->part->block->line.point;
    memset(integrals, 0, count * sizeof *integrals);
    for (int t = 0, n = in->nodes; t < power(n, in->directions); t++) {
        const vector at =
            fx_collapse(in->part, (vector){{point[t % n], point[t / n % n], point[t / n / n]}});
        double N[FX_MAX_SIMPLEX_NODES];
        flexy_basis(own, at.v, N, NULL);
        for (size_t m = 0; m < count; m++)
            array_axpy(FX_COMPONENTS, integrals[m].v, N[m], cube[t].v);
    }
}

static void integrate_by_panels(fx_quadrature *rule, const fx_part *part, fx_integral *integrals) {
    const fx_mesh *mesh = rule->mesh;
    const fx_block *block = part->block;
    if (rule->panel.count == 0)
        choose_panel(rule, block->degree);
    const int centre = rule->panel.count / 2;
    const double widest_gap = rule->panel.point[centre] - rule->panel.point[centre - 1];
    int locals[FX_MAX_ELEMENT_NODES];
    vector X[FX_MAX_ELEMENT_NODES];
    const size_t count = fx_part_locals(part, locals);
    integration in = {
        .rule = rule,
        .part = part,
        .cell = mesh->lattice ? fx_element_cell(mesh->lattice, part->element) : FX_ORIGIN,
        .directions = fx_part_dim(part),
        .nodes = block->degree + 1,
        .point =
            fx_node_point(mesh, fx_block_node(block, part->element, (size_t)locals[0]), rule->time),
        .collapses = flexy_is_simplex(block->shape),
        .map = fx_map_of(part)};
    for (int d = 0; d < in.directions; d++) {
        const vector axis = tensor_column(in.map.axes, d);
        in.panels[d] =
            (int)fmax(1, ceil(widest_gap * rule->resolution / fx_parts_across(mesh, part, d)));
        in.axis[d] = (int)array_largest_at(3, axis.v);
    }
    for (size_t n = 0; n < (size_t)power(in.nodes, in.directions); n++)
        X[n] = n < count ? vector_at(mesh->rest, mesh->dim,
                                     fx_block_node(block, part->element, (size_t)locals[n]))
                         : (vector){{0}};
    if (in.directions == 0) {
        integrals[0] = integrand_at(&in, IDENTITY);
    } else if (in.collapses) {
        fx_integral cube[4 * 4 * 4] = {0};
        _Static_assert(FLEXY_MAX_SIMPLEX_DEGREE == 3, "which has four nodes along an edge");
        integrate_line(&in, in.directions - 1, &(section){X}, cube);
        gather_from_cube(&in, cube, integrals);
    } else {
        integrate_line(&in, in.directions - 1, &(section){X}, integrals);
    }
}

/* Whether a part's nodes and Gauss points lie as close together as the samples must. */
static bool is_small(const fx_quadrature *rule, const fx_part *part) {
    bool all = true;
    for (int d = 0; d < fx_part_dim(part); d++)
        all &= fx_parts_across(rule->mesh, part, d) * (2 * part->block->degree + 1) >=
               rule->resolution;
    return all;
}

void fx_integrate_part(fx_quadrature *rule, const fx_part *part, fx_integral *integrals) {
    const bool is_fixed = part->samples || (!rule->mesh->lattice && rule->resolution == 0);
    if (is_fixed)
        fx_sum_samples(rule, part, false, integrals);
    else if (rule->mesh->lattice || !is_small(rule, part) ||
             !fx_sum_samples(rule, part, true, integrals))
        integrate_by_panels(rule, part, integrals);
    array_scale(flexy_shape_nodes(fx_part_shape(part), part->block->degree) * FX_COMPONENTS,
                (double *)integrals, part->share);
}
