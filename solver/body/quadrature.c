#include "body/quadrature.h"

#include "math/array.h"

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
    fx_index cell;
    int directions, axis[3], nodes; /* the free axes; the nodes of a cell along one */
    flexy_point point;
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

static void contract(int nodes, int count, const double *weight, double scale, const vector *from,
                     vector *to) {
    for (int i = 0; i < count; i++) {
        to[i] = (vector){{0}};
        for (int k = 0; k < nodes; k++)
            to[i] = vector_step(to[i], scale * weight[k], from[k * count + i]);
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

static void integrate_line(integration *in, int level, const section *at, fx_integral *integrals);

/* NOLINTBEGIN(misc-no-recursion): once for each direction */
static void take_slice(integration *in, int level, const section *at, double x, slice *out) {
    const int a = in->axis[level], count = power(in->nodes, level);
    const fx_axis *axis = &in->rule->grid->axis[a];
    double slope[FX_MAX_POINTS];
    fx_lagrange(&axis->cell, x, out->shape, slope);
    in->point.box[a] = (in->cell.i[a] + x) / axis->cells;
    vector X[FACE_NODES], along[3][FACE_NODES];
    contract(in->nodes, count, out->shape, 1, at->X, X);
    contract(in->nodes, count, slope, axis->cells, at->X, along[level]);
    for (int outer = level + 1; outer < in->directions; outer++)
        contract(in->nodes, count, out->shape, 1, at->slope[outer], along[outer]);
    if (in->rule->has_hats)
        hats(&axis->cell, x, out->shape);
    if (level > 0) {
        integrate_line(in, level - 1, &(section){X, {along[0], along[1], along[2]}}, out->node);
    } else {
        tensor columns = IDENTITY;
        for (int d = 0; d < in->directions; d++)
            vector_store(columns.m[in->axis[d]], 3, 0, along[d][0]);
        vector_store(in->point.rest, 3, 0, X[0]);
        out->node[0] =
            in->rule->integrand(&in->point, tensor_transpose(columns), in->rule->context);
    }
    out->sum = (fx_integral){{0}};
    for (int i = 0; i < count; i++)
        array_step(FX_COMPONENTS, out->sum.v, 1, out->node[i].v);
}

static double size_of(const integration *in, fx_integral a) {
    return sqrt(array_dot((size_t)in->rule->judged, a.v, a.v));
}

static double distance(const integration *in, fx_integral a, fx_integral b) {
    array_step(FX_COMPONENTS, a.v, -1, b.v);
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
            array_step(FX_COMPONENTS, highest[term].v, in->rule->highest[term][q], slices[q].sum.v);
        *largest = fmax(*largest, size_of(in, slices[q].sum));
    }
    return size_of(in, highest[0]) + size_of(in, highest[1]);
}

static void integrate_line(integration *in, int level, const section *at, fx_integral *integrals) {
    const int count = power(in->nodes, level), cells = in->rule->grid->axis[in->axis[level]].cells;
    const int centre = in->rule->panel.count / 2;
    const double widest_gap = in->rule->panel.point[centre] - in->rule->panel.point[centre - 1];
    const int panels = (int)fmax(1, ceil(widest_gap * in->rule->resolution / cells));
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
                    array_step((size_t)count * FX_COMPONENTS,
                               (double *)(integrals + (ptrdiff_t)k * count),
                               in->rule->panel.weight[q] * slices[q].shape[k] * width / cells,
                               (const double *)slices[q].node);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

fx_index fx_place_cells(const fx_grid *grid, const flexy_place *place) {
    fx_index cells = {{1, 1, 1}};
    for (int a = 0; a < grid->dim; a++)
        cells.i[a] = place->pinned[a] ? 1 : grid->axis[a].cells;
    return cells;
}

fx_span fx_cell_span(const fx_grid *grid, const flexy_place *place, const fx_span *span,
                     fx_index cell) {
    fx_span own = *span;
    for (int a = 0; a < grid->dim; a++) {
        if (place->pinned[a])
            continue;
        const fx_axis *axis = &grid->axis[a];
        own.low.i[a] = cell.i[a] * axis->degree;
        own.high.i[a] = own.low.i[a] + axis->degree + 1;
        own.sample_low.i[a] = fx_axis_cell_sample(axis, cell.i[a]);
        own.sample_high.i[a] = own.sample_low.i[a] + axis->degree + 1;
    }
    return own;
}

static void choose_panel(fx_quadrature *rule) {
    const int degree = rule->grid->axis[0].degree;
    rule->panel = fx_lobatto(degree + 4 < FX_MAX_POINTS ? degree + 4 : FX_MAX_POINTS);
    for (int term = 0; term < 2; term++) {
        const int n = rule->panel.count - 1 - term;
        for (int q = 0; q < rule->panel.count; q++)
            rule->highest[term][q] = (2 * n + 1) * rule->panel.weight[q] *
                                     gsl_sf_legendre_Pl(n, 2 * rule->panel.point[q] - 1);
    }
}

void fx_integrate_cell(fx_quadrature *rule, fx_index cell, fx_integral *integrals) {
    const fx_grid *grid = rule->grid;
    if (rule->panel.count == 0)
        choose_panel(rule);
    const fx_span own = fx_cell_span(grid, rule->place, rule->span, cell);
    integration in = {.rule = rule,
                      .cell = cell,
                      .nodes = grid->axis[0].degree + 1,
                      .point = fx_grid_point(grid, fx_grid_node(grid, own.low), rule->time)};
    for (int a = 0; a < grid->dim; a++)
        if (!rule->place->pinned[a])
            in.axis[in.directions++] = a;
    vector X[FX_CELL_NODES], *next = X;
    FX_EACH_INDEX(node, own.low, own.high) {
        *next++ = fx_grid_rest(grid, node);
    }
    if (in.directions == 0)
        integrals[0] = rule->integrand(&in.point, IDENTITY, rule->context);
    else
        integrate_line(&in, in.directions - 1, &(section){X}, integrals);
}

flexy_point fx_point_at(const fx_grid *grid, const double box[3]) {
    flexy_point point = {{box[0], box[1], box[2]}};
    double shape[3][FX_MAX_POINTS] = {{1}, {1}, {1}}, slope[FX_MAX_POINTS];
    fx_index corner = FX_ORIGIN, local = {{1, 1, 1}};
    for (int a = 0; a < grid->dim; a++) {
        const fx_axis *axis = &grid->axis[a];
        const int cell = (int)fmin(box[a] * axis->cells, axis->cells - 1);
        fx_lagrange(&axis->cell, box[a] * axis->cells - cell, shape[a], slope);
        corner.i[a] = cell * axis->degree;
        local.i[a] = axis->degree + 1;
    }
    FX_EACH_INDEX(at, FX_ORIGIN, local) {
        array_step(3, point.rest, shape[0][at.i[0]] * shape[1][at.i[1]] * shape[2][at.i[2]],
                   fx_grid_rest(grid, fx_index_add(corner, at)).v);
    }
    return point;
}
