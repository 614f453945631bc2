#include "linear/equations.h"

#include "mesh/lattice.h"

#include <limits.h>
#include <suitesparse/cholmod.h>

enum { CONSTRAINED = -1, UNNUMBERED = -2 };

fx_equations fx_equations_make(fx_pool *pool, const fx_mesh *mesh, int reach,
                               const bool *constrained) {
    return (fx_equations){mesh, reach, constrained, .number = FX_TAKE(pool, mesh->dofs, int)};
}

const fx_adjacency *fx_equations_graph(fx_equations *equations, fx_pool *pool) {
    if (!equations->graph.start)
        equations->graph = fx_node_graph(pool, equations->mesh, equations->reach);
    return &equations->graph;
}

static void start_afresh(fx_equations *equations) {
    equations->count = 0;
    for (size_t dof = 0; dof < equations->mesh->dofs; dof++)
        equations->number[dof] = equations->constrained[dof] ? CONSTRAINED : UNNUMBERED;
}

/* A node and its periodic images are numbered when the first of them is met. */
static void number_node(fx_equations *equations, size_t node) {
    const size_t dim = (size_t)equations->mesh->dim;
    int *master = equations->number + fx_master(equations->mesh, node) * dim;
    for (size_t i = 0; i < dim; i++) {
        if (master[i] == UNNUMBERED)
            master[i] = equations->count++;
        equations->number[node * dim + i] = master[i];
    }
}

static void number_in_order(fx_equations *equations, const int *order) {
    for (size_t k = 0; k < equations->mesh->nodes; k++)
        number_node(equations, (size_t)order[k]);
}

/* A periodic axis is walked from both ends at once, so that its seam stays inside the band. */
static int walk(const fx_lattice *lattice, int axis, int step) {
    if (!lattice->periodic[axis])
        return step;
    return step % 2 ? lattice->shape.i[axis] - 1 - step / 2 : step / 2;
}

static int band_cost(const fx_lattice *lattice, int axis) {
    return lattice->shape.i[axis] / (lattice->periodic[axis] ? 2 : 1);
}

static void number_by_rows(fx_equations *equations) {
    const fx_lattice *lattice = equations->mesh->lattice;
    int order[3] = {0, 1, 2};
    for (int pass = 0; pass < 3; pass++) {
        int *pair = order + pass % 2;
        if (band_cost(lattice, pair[0]) > band_cost(lattice, pair[1])) {
            const int longer = pair[0];
            pair[0] = pair[1];
            pair[1] = longer;
        }
    }
    const int *shape = lattice->shape.i;
    const fx_index steps = {{shape[order[0]], shape[order[1]], shape[order[2]]}};
    FX_EACH_INDEX(step, FX_ORIGIN, steps) {
        fx_index at = FX_ORIGIN;
        for (int k = 0; k < 3; k++)
            at.i[order[k]] = walk(lattice, order[k], step.i[k]);
        number_node(equations, fx_index_flat(at, lattice->shape));
    }
}

/* Cuthill and McKee's order: each piece breadth first, from the node at which a first such search
 * ended. */
static void number_breadth_first(fx_equations *equations, fx_pool *pool) {
    const fx_mesh *mesh = equations->mesh;
    const fx_adjacency *graph = fx_equations_graph(equations, pool);
    int *queue = FX_TAKE(pool, mesh->nodes, int), *met = FX_TAKE(pool, mesh->nodes, int);
    if (pool->failed)
        return;
    for (const fx_piece *piece = mesh->pieces; piece < mesh->pieces + mesh->piece_count; piece++) {
        queue[piece->end - 1] = (int)piece->first;
        for (int search = 1; search <= 2; search++) {
            met[queue[piece->first] = queue[piece->end - 1]] = search;
            for (size_t next = piece->first, end = next + 1; next < end; next++)
                for (size_t k = graph->start[queue[next]]; k < graph->start[queue[next] + 1]; k++)
                    if (met[graph->item[k]] != search)
                        met[queue[end++] = graph->item[k]] = search;
        }
    }
    number_in_order(equations, queue);
}

void fx_number_for_band(fx_equations *equations, fx_pool *pool) {
    start_afresh(equations);
    if (equations->mesh->lattice)
        number_by_rows(equations);
    else
        number_breadth_first(equations, pool);
}

typedef struct {
    fx_index low, high;
} box;

/* The components in a box that is grown by a margin, as far as the grid goes. */
static double components(const fx_equations *of, box part, int margin) {
    double count = of->mesh->dim;
    for (int a = 0; a < of->mesh->dim; a++)
        count *= part.high.i[a] - part.low.i[a] +
                 margin * ((part.low.i[a] > 0) + (part.high.i[a] < of->mesh->lattice->shape.i[a]));
    return count;
}

static void number_box(fx_equations *equations, box part) {
    FX_EACH_INDEX(at, part.low, part.high) {
        number_node(equations, fx_lattice_node(equations->mesh, at));
    }
}

/* Finds the longest axis that a cell boundary cuts into two parts, which do not touch each other,
 * and the slab that lies between them. Returns -1 if there is none. */
static int find_cut(const fx_equations *of, box whole, box *between) {
    const int degree = of->mesh->lattice->degree, thickness = 1 + of->reach;
    int axis = -1, longest = 0;
    for (int a = 0; a < of->mesh->dim; a++) {
        const int low = whole.low.i[a], high = whole.high.i[a];
        const int cut = (low + high - thickness + degree) / (2 * degree) * degree;
        if (cut <= low || cut + thickness >= high || high - low <= longest)
            continue;
        axis = a;
        longest = high - low;
        *between = whole;
        between->low.i[a] = cut;
        between->high.i[a] = cut + thickness;
    }
    return axis;
}

/* Numbers a box, unless `equations` is NULL. Returns the flops that eliminate it, when each slab is
 * coupled to all that surrounds its box. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the number of nodes */
static double dissect(const fx_equations *of, fx_equations *equations, box whole) {
    box between = whole, before = whole, after = whole;
    const int axis = find_cut(of, whole, &between);
    double flops = 0;
    if (axis >= 0) {
        before.high.i[axis] = between.low.i[axis];
        after.low.i[axis] = between.high.i[axis];
        flops += dissect(of, equations, before);
        flops += dissect(of, equations, after);
    }
    if (equations)
        number_box(equations, between);
    const double around = components(of, whole, 1 + of->reach) - components(of, whole, 0);
    const double front = around + components(of, between, 0);
    return flops + (front * front * front - around * around * around) / 3;
}

/* The grid less its periodic seams, which are the first cuts. */
static box opened(const fx_equations *of) {
    box inner = {FX_ORIGIN, of->mesh->lattice->shape};
    for (int a = 0; a < of->mesh->dim; a++) {
        if (of->mesh->lattice->periodic[a] && of->mesh->lattice->shape.i[a] > 2 + of->reach) {
            inner.low.i[a] = 1 + of->reach;
            inner.high.i[a]--;
        }
    }
    return inner;
}

/* CHOLMOD takes the better of minimum degree and METIS's dissection. */
static fx_ordering order_graph(fx_equations *equations, fx_pool *pool) {
    const size_t nodes = equations->mesh->nodes;
    const fx_adjacency *graph = fx_equations_graph(equations, pool);
    int *start = FX_TAKE(pool, nodes + 1, int);
    pool->failed = pool->failed || graph->start[nodes] > INT_MAX;
    if (pool->failed)
        return (fx_ordering){0};
    for (size_t node = 0; node <= nodes; node++)
        start[node] = (int)graph->start[node];
    cholmod_sparse pattern = {.nrow = nodes,
                              .ncol = nodes,
                              .nzmax = graph->start[nodes],
                              .p = start,
                              .i = graph->item,
                              .stype = 1,
                              .itype = CHOLMOD_INT,
                              .xtype = CHOLMOD_PATTERN,
                              .packed = true};
    cholmod_common common;
    cholmod_start(&common);
    common.print = 0;
    common.nmethods = 3;
    common.supernodal = CHOLMOD_SIMPLICIAL;
    cholmod_factor *factor = cholmod_analyze(&pattern, &common);
    pool->failed = !factor;
    const fx_ordering found = {factor ? fx_pool_copy(pool, factor->Perm, nodes, sizeof(int)) : NULL,
                               common.fl * pow(equations->mesh->dim, 3)};
    cholmod_free_factor(&factor, &common);
    cholmod_finish(&common);
    return found;
}

fx_ordering fx_order_for_sparse(fx_equations *equations, fx_pool *pool) {
    return equations->mesh->lattice
               ? (fx_ordering){.flops = dissect(equations, NULL, opened(equations))}
               : order_graph(equations, pool);
}

void fx_number_for_sparse(fx_equations *equations, fx_ordering ordering) {
    start_afresh(equations);
    if (ordering.order) {
        number_in_order(equations, ordering.order);
        return;
    }
    dissect(equations, equations, opened(equations));
    number_box(equations, (box){FX_ORIGIN, equations->mesh->lattice->shape});
}
