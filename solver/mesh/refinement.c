/* The children's nodes of degree g are their parent's of degree 2 g. */
#include "mesh/refinement.h"

#include "mesh/numbering.h"

enum { MOST_FINE_NODES = 13 * 13 * 13, CHOICES = 3 };
_Static_assert(FLEXY_MAX_ORDER == 6, "which has 13 nodes a side when refined");

/* A simplex's children, by its nodes of degree 2. A tetrahedron's four inner ones share the
 * shortest of three diagonals, which keeps their shape from decaying. */
static const int TRIANGLES[4][4] = {{0, 1, 3}, {1, 2, 4}, {3, 4, 5}, {1, 4, 3}};
static const int OUTER[4][4] = {{0, 1, 3, 6}, {1, 2, 4, 7}, {3, 4, 5, 8}, {6, 7, 8, 9}};
static const int DIAGONAL[CHOICES][2] = {{1, 8}, {3, 7}, {4, 6}};

static void child_corner(flexy_shape shape, int choice, int child, int corner, int index[3]) {
    for (int a = 0; a < 3; a++)
        index[a] = (child >> a & 1) + (corner >> a & 1);
    if (!flexy_is_simplex(shape))
        return;
    const int node = shape == FLEXY_TRIANGLE ? TRIANGLES[child][corner]
                     : child < 4             ? OUTER[child][corner]
                     : corner < 2
                         ? DIAGONAL[choice][corner]
                         : DIAGONAL[(choice + corner - 1) % CHOICES][child >> (corner - 2) & 1];
    flexy_node_indices(shape, 2, (size_t)node, index);
}

/* For each choice of diagonal, each child and each of its nodes: which of the parent's that is. */
static int *tabulate_children(fx_pool *pool, flexy_shape shape, int g) {
    const int dim = flexy_shape_dim(shape);
    const size_t nodes = flexy_shape_nodes(shape, g);
    int *table = FX_TAKE(pool, CHOICES * nodes << dim, int), *next = table;
    for (int child = 0; table && child < CHOICES << dim; child++) {
        int corner[4][3] = {{0}};
        for (int c = 0; c <= dim; c++)
            child_corner(shape, child >> dim, child % (1 << dim),
                         flexy_is_simplex(shape) ? c : (1 << c) / 2, corner[c]);
        for (size_t n = 0; n < nodes; n++) {
            int own[3], index[3];
            flexy_node_indices(shape, g, n, own);
            for (int a = 0; a < 3; a++) {
                index[a] = g * corner[0][a];
                for (int b = 0; b < 3; b++)
                    index[a] += own[b] * (corner[b + 1][a] - corner[0][a]);
            }
            *next++ = (int)flexy_indexed_node(shape, 2 * g, index);
        }
    }
    return table;
}

static size_t shortest_diagonal(const fx_numbering *numbering, int g, const int *nodes) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t choice = 0; choice < CHOICES; choice++) {
        vector end[2];
        for (int k = 0; k < 2; k++) {
            int i[3];
            flexy_node_indices(FLEXY_TETRAHEDRON, 2, (size_t)DIAGONAL[choice][k], i);
            const size_t n = flexy_indexed_node(FLEXY_TETRAHEDRON, 2 * g,
                                                (const int[3]){g * i[0], g * i[1], g * i[2]});
            end[k] = vector_at(numbering->rest, 3, (size_t)nodes[n]);
        }
        const double length = vector_norm(vector_sub(end[0], end[1]));
        best = length < least ? choice : best;
        least = fmin(least, length);
    }
    return best;
}

static flexy_block refine_block(fx_pool *pool, fx_numbering *numbering, const flexy_block *coarse,
                                int g) {
    const fx_node_layout layout = fx_layout_make(pool, coarse, 2 * g, FLEXY_EQUISPACED);
    const size_t each = flexy_shape_nodes(coarse->shape, g) << numbering->dim;
    const int *table = tabulate_children(pool, coarse->shape, g);
    size_t *fine = FX_TAKE(pool, coarse->count * each, size_t);
    int nodes[MOST_FINE_NODES];
    for (size_t element = 0; !pool->failed && element < coarse->count; element++) {
        fx_number_element(numbering, &layout, coarse->nodes + element * layout.given, nodes);
        pool->failed = numbering->failed;
        const size_t choice = coarse->shape == FLEXY_TETRAHEDRON && !pool->failed
                                  ? shortest_diagonal(numbering, g, nodes)
                                  : 0;
        for (size_t n = 0; n < each; n++)
            fine[element * each + n] = (size_t)nodes[table[choice * each + n]];
    }
    return (flexy_block){coarse->shape, g, coarse->count << numbering->dim, fine};
}

static int middle_of(const fx_numbering *numbering, int g, size_t a, size_t b) {
    return fx_middle_node(numbering, 2, (const size_t[2]){a, b}, g);
}

/* Each corner has a child, with the middles of its edges and of a quadrilateral. A triangle has one
 * more. Returns their number, which is 0 for an item that is not on the body. */
static size_t refine_item(const fx_numbering *numbering, int g, flexy_shape shape,
                          const size_t *corners, size_t *fine) {
    const size_t count = flexy_shape_nodes(shape, 1);
    int found[5][5], children = (int)count;
    for (size_t c = 0; c < count; c++) {
        size_t n = 0;
        found[c][n++] = numbering->of_corner[corners[c]];
        for (size_t other = 0; other < count; other++) {
            found[c][n] = other == c ? -1 : middle_of(numbering, g, corners[c], corners[other]);
            n += found[c][n] >= 0;
        }
        if (shape == FLEXY_QUADRILATERAL)
            found[c][n++] = fx_middle_node(numbering, 4, corners, g * g);
        if (n != count || found[c][0] < 0 || found[c][n - 1] < 0)
            return 0;
    }
    if (shape == FLEXY_TRIANGLE)
        memcpy(found[children++], (const int[3]){found[0][1], found[0][2], found[1][2]},
               3 * sizeof(int));
    for (size_t n = 0; n < (size_t)children * count; n++)
        fine[n] = (size_t)found[n / count][n % count];
    return (size_t)children;
}

static flexy_region refine_region(fx_pool *pool, const fx_numbering *numbering, int g,
                                  flexy_region region) {
    const flexy_block coarse = region.items;
    const size_t width = region.elements ? 1 : flexy_shape_nodes(coarse.shape, 1);
    const int dim = region.elements ? numbering->dim : flexy_shape_dim(coarse.shape);
    size_t *fine = FX_TAKE(pool, coarse.count * width << dim, size_t), count = 0;
    for (size_t item = 0; fine && item < coarse.count; item++) {
        for (size_t child = 0; region.elements && child < 1U << dim; child++)
            fine[count++] = (region.elements[item] << dim) + child;
        if (!region.elements)
            count += refine_item(numbering, g, coarse.shape, coarse.nodes + item * width,
                                 fine + count * width);
    }
    region.items = (flexy_block){coarse.shape, 1, count, fine};
    region.elements = region.elements ? fine : NULL;
    return region;
}

flexy_arrays fx_refine(fx_pool *pool, int dim, const flexy_arrays *coarse) {
    fx_numbering numbering = fx_numbering_make(pool, dim, coarse);
    flexy_block *blocks = FX_TAKE(pool, coarse->block_count, flexy_block);
    flexy_region *regions = FX_TAKE(pool, coarse->region_count, flexy_region);
    int g = 1;
    for (size_t b = 0; b < coarse->block_count; b++)
        g = coarse->blocks[b].degree > g ? coarse->blocks[b].degree : g;
    for (size_t b = 0; !pool->failed && b < coarse->block_count; b++)
        blocks[b] = refine_block(pool, &numbering, &coarse->blocks[b], g);
    for (size_t r = 0; !pool->failed && r < coarse->region_count; r++)
        regions[r] = refine_region(pool, &numbering, g, coarse->regions[r]);
    const flexy_arrays fine = {
        numbering.count,
        coarse->block_count,
        coarse->region_count,
        fx_pool_copy(pool, numbering.rest, numbering.count * (size_t)dim, sizeof(double)),
        blocks,
        regions};
    fx_numbering_free(&numbering);
    return fine;
}
