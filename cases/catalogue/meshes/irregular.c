#include "cases/catalogue/meshes/irregular.h"

#include "flexy/element.h"

#include <gsl/gsl_randist.h>
#include <string.h>

const cell_family FAMILY[FAMILIES] = {{"triangles", "triangles", 2, FLEXY_MAX_SIMPLEX_DEGREE, 1},
                                      {"quadrilaterals", "quadrilaterals", 2, FLEXY_MAX_DEGREE, 0},
                                      {"mixed", "both, mixed", 2, FLEXY_MAX_SIMPLEX_DEGREE, 0.5},
                                      {"tetrahedra", "tetrahedra", 3, FLEXY_MAX_SIMPLEX_DEGREE, 1},
                                      {"hexahedra", "hexahedra", 3, FLEXY_MAX_DEGREE, 0}};

enum { FACES = 6, REGIONS = FACES + 2 };

/* A vertex's three moves come first. */
enum { CUT = 3, DIAGONAL, DRAWS };

static const char *const NAMES[REGIONS] = {"u0", "u1", "v0", "v1", "w0", "w1", "near", "far"};

typedef struct {
    size_t corner[8];
    bool is_simplex, is_far;
} cell;

typedef struct {
    mesh_plan plan;
    int dim;
    document *store;
    gsl_rng *random;
    double tile[8][DRAWS]; /* from 0 to 1, for each vertex and cell of it */
    size_t vertices, count;
    double (*box)[3];
    cell *cells;
} grid;

static size_t vertex_at(const grid *g, const int at[3]) {
    const int vertex = (at[2] * (g->plan.cells[1] + 1) + at[1]) * (g->plan.cells[0] + 1) + at[0];
    return (size_t)vertex;
}

static const double *draws_at(const grid *g, const int at[3]) {
    return g->tile[at[0] % 2 + 2 * (at[1] % 2) + 4 * (at[2] % 2)];
}

static void move_vertices(const grid *g) {
    const int *n = g->plan.cells;
    for (int v = 0; v < (int)g->vertices; v++) {
        const int at[3] = {v % (n[0] + 1), v / (n[0] + 1) % (n[1] + 1),
                           v / (n[0] + 1) / (n[1] + 1)};
        for (int a = 0; a < (g->dim == 2 ? 2 : 3); a++) {
            const bool stays = at[a] % 2 == 0 || at[a] == n[a] || (a == 0 && 2 * at[a] == n[a]);
            const double most = stays ? 0 : 0.25, draw = draws_at(g, at)[a];
            g->box[v][a] = (at[a] + most * (draw < 0.5 ? draw - 1 : draw)) / n[a];
        }
    }
}

/* Kuhn's simplices are the paths from one corner to the opposite. Tetrahedra meet their neighbours
 * if each slab of cells is mirrored as a whole. */
static void add_cell(grid *g, const int at[3], int mirrored) {
    static const int STEPS[6][3] = {{1, 2, 4}, {2, 1, 4}, {1, 4, 2},
                                    {2, 4, 1}, {4, 1, 2}, {4, 2, 1}};
    cell whole = {.is_far = 2 * at[0] >= g->plan.cells[0]};
    for (int c = 0; c < 1 << g->dim; c++)
        whole.corner[c ^ mirrored] =
            vertex_at(g, (const int[3]){at[0] + (c & 1), at[1] + (c >> 1 & 1), at[2] + (c >> 2)});
    if (!(draws_at(g, at)[CUT] < g->plan.family->simplices)) {
        g->cells[g->count++] = whole;
        return;
    }
    for (int path = 0; path < g->dim * (g->dim - 1); path++) {
        cell *one = &g->cells[g->count++];
        *one = (cell){{whole.corner[0]}, true, whole.is_far};
        for (int k = 0, c = 0; k < g->dim && k < 3; k++)
            one->corner[k + 1] = whole.corner[c += STEPS[path][k]];
    }
}

static void make_cells(grid *g) {
    const int *n = g->plan.cells;
    for (int c = 0; c < n[0] * n[1] * n[2]; c++) {
        const int at[3] = {c % n[0], c / n[0] % n[1], c / n[0] / n[1]};
        add_cell(g, at, g->dim == 2 ? draws_at(g, at)[DIAGONAL] < 0.5 : at[0] % 2);
    }
}

/* Any order of a simplex's corners will do, and any of a cube's axes and their senses. */
static void turn_cell(const grid *g, cell *one) {
    if (one->is_simplex) {
        gsl_ran_shuffle(g->random, one->corner, (size_t)g->dim + 1, sizeof(size_t));
        return;
    }
    const cell before = *one;
    int bit[3] = {1, 2, 4};
    gsl_ran_shuffle(g->random, bit, (size_t)g->dim, sizeof *bit);
    const int mirrored = (int)gsl_rng_uniform_int(g->random, 1UL << g->dim);
    for (int c = 0; c < 1 << g->dim; c++)
        one->corner[c] =
            before
                .corner[((c & 1) * bit[0] + (c >> 1 & 1) * bit[1] + (c >> 2) * bit[2]) ^ mirrored];
}

static void map_point(const grid *g, flexy_point point, double *rest) {
    double X[3] = {0};
    g->plan.map.function(&point, g->plan.map.context, X);
    memcpy(rest, X, (size_t)g->dim * sizeof *rest);
}

/* Only the corners are shared, which is all that a mesh needs. */
static void add_nodes(const grid *g, flexy_shape shape, const cell *one, const size_t *number,
                      size_t *nodes, double *rest, size_t *count) {
    const size_t corners = flexy_shape_nodes(shape, 1);
    for (size_t n = 0; n < flexy_shape_nodes(shape, g->plan.order); n++) {
        double at[3], N[8];
        flexy_node_at((flexy_element){shape, g->plan.order}, n, at);
        flexy_basis((flexy_element){shape, 1}, at, N, NULL);
        flexy_point point = {{0}};
        nodes[n] = *count;
        for (size_t c = 0; c < corners; c++) {
            nodes[n] = N[c] == 1 ? number[one->corner[c]] : nodes[n];
            for (int a = 0; a < 3; a++)
                point.box[a] += N[c] * g->box[one->corner[c]][a];
        }
        *count += nodes[n] == *count;
        map_point(g, point, rest + nodes[n] * (size_t)g->dim);
    }
}

static flexy_region face_region(const grid *g, int face, const size_t *number) {
    const bool has_quadrilaterals = g->dim == 3 && !g->cells->is_simplex;
    const size_t width = has_quadrilaterals ? 4 : (size_t)g->dim;
    size_t *corners = document_take(g->store, (g->count + 1) * width, sizeof *corners), count = 0;
    for (const cell *one = g->cells; face < 2 * g->dim && one < g->cells + g->count; one++) {
        size_t found = 0;
        for (int c = 0; c < (one->is_simplex ? g->dim + 1 : 1 << g->dim); c++)
            if (g->box[one->corner[c]][face / 2] == face % 2)
                corners[count * width + found++] = number[one->corner[c]];
        count += found == width;
    }
    return (flexy_region){NAMES[face],
                          {g->dim == 2          ? FLEXY_LINE
                           : has_quadrilaterals ? FLEXY_QUADRILATERAL
                                                : FLEXY_TRIANGLE,
                           1, count, corners}};
}

static void add_block(const grid *g, bool is_simplex, const size_t *number, flexy_arrays *made,
                      size_t *elements) {
    static const flexy_shape SHAPES[2][2] = {{FLEXY_QUADRILATERAL, FLEXY_TRIANGLE},
                                             {FLEXY_HEXAHEDRON, FLEXY_TETRAHEDRON}};
    const flexy_shape shape = SHAPES[g->dim == 3][is_simplex];
    const size_t each = flexy_shape_nodes(shape, g->plan.order);
    size_t *nodes = document_take(g->store, g->count * each, sizeof *nodes), count = 0;
    for (const cell *one = g->cells; one < g->cells + g->count; one++) {
        if (one->is_simplex != is_simplex)
            continue;
        flexy_region *half = (flexy_region *)&made->regions[FACES + one->is_far];
        ((size_t *)half->elements)[half->items.count++] = (*elements)++;
        add_nodes(g, shape, one, number, nodes + each * count++, (double *)made->rest,
                  &made->node_count);
    }
    if (count > 0)
        ((flexy_block *)made->blocks)[made->block_count++] =
            (flexy_block){shape, g->plan.order, count, nodes};
}

static const flexy_arrays *arrays_of(const grid *g) {
    size_t *number = document_take(g->store, g->vertices, sizeof *number), elements = 0;
    for (size_t v = 0; v < g->vertices; v++)
        number[v] = v;
    gsl_ran_shuffle(g->random, number, g->vertices, sizeof *number);
    flexy_region *regions = document_take(g->store, REGIONS, sizeof *regions);
    for (int r = 0; r < REGIONS; r++)
        regions[r] = r < FACES ? face_region(g, r, number)
                               : (flexy_region){NAMES[r], .elements = document_take(
                                                              g->store, g->count, sizeof(size_t))};
    const size_t most = g->vertices + g->count * flexy_shape_nodes(g->dim == 2 ? FLEXY_QUADRILATERAL
                                                                               : FLEXY_HEXAHEDRON,
                                                                   g->plan.order);
    flexy_arrays *made = document_take(g->store, 1, sizeof *made);
    *made = (flexy_arrays){g->vertices,
                           0,
                           REGIONS,
                           document_take(g->store, 3 * most, sizeof(double)),
                           document_take(g->store, 2, sizeof(flexy_block)),
                           regions};
    add_block(g, true, number, made, &elements);
    add_block(g, false, number, made, &elements);
    return made;
}

const flexy_arrays *irregular_mesh(document *store, mesh_plan plan) {
    const int dim = plan.family->dim;
    plan.cells[2] = dim == 3 ? plan.cells[2] : 1;
    const int *n = plan.cells, vertices = (n[0] + 1) * (n[1] + 1) * (dim == 3 ? n[2] + 1 : 1);
    grid g = {plan, dim, store, gsl_rng_alloc(gsl_rng_mt19937), .vertices = (size_t)vertices};
    g.box = document_take(store, g.vertices, sizeof *g.box);
    g.cells = document_take(store, 6 * g.vertices, sizeof *g.cells);
    for (int k = 0; k < 8 * DRAWS; k++)
        g.tile[k / DRAWS][k % DRAWS] =
            k % DRAWS == CUT ? k / DRAWS % 3 / 2.5 : gsl_rng_uniform(g.random);
    move_vertices(&g);
    make_cells(&g);
    gsl_rng_set(g.random, plan.shuffle + 1);
    gsl_ran_shuffle(g.random, g.cells, g.count, sizeof *g.cells);
    for (size_t c = 0; c < g.count; c++)
        turn_cell(&g, &g.cells[c]);
    const flexy_arrays *made = arrays_of(&g);
    gsl_rng_free(g.random);
    return made;
}

const flexy_selection *region_named(document *store, const char *name) {
    flexy_selection *named = document_take(store, 1, sizeof *named);
    *named = (flexy_selection){sizeof *named, name};
    return named;
}
