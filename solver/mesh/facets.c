/* The facets whose least corner is a node are matched among the elements around that node. */
#include "mesh/facets.h"

#include "base/fail.h"
#include "mesh/nodal_rule.h"
#include "mesh/ordering.h"

#include <stdlib.h>

/* Of each face, anticlockwise as seen from outside. */
static const int CORNERS[][6][4] = {
    [FLEXY_TRIANGLE] = {{1, 2}, {2, 0}, {0, 1}},
    [FLEXY_QUADRILATERAL] = {{2, 0}, {1, 3}, {0, 1}, {3, 2}},
    [FLEXY_TETRAHEDRON] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}},
    [FLEXY_HEXAHEDRON] = {
        {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

static int face_corners(flexy_shape shape, int face, const int **corners) {
    *corners = CORNERS[shape][face];
    return shape == FLEXY_HEXAHEDRON ? 4 : flexy_shape_dim(shape);
}

typedef struct {
    uint64_t key; /* the least corner's two neighbours, and whether it is a quadrilateral */
    int element;
    unsigned char face;
    bool turns_up; /* from the least corner to the lesser neighbour */
} facet;

typedef struct {
    const fx_mesh *mesh;
    size_t local[2][8]; /* of each block's corners */
    facet *facets;
    int *parent; /* of the elements that hang together */
} matching;

static size_t list_facets(const matching *all, int number, size_t node, facet *facets) {
    const fx_part whole = fx_element_part(all->mesh, (size_t)number);
    const fx_block *block = whole.block;
    const int faces = fx_face_count(block), corners = block->shape == FLEXY_HEXAHEDRON ? 8 : faces;
    size_t own[8], count = 0;
    for (int c = 0; c < corners; c++)
        own[c] = fx_block_node(block, whole.element, all->local[block - all->mesh->blocks][c]);
    for (int face = 0; face < faces; face++) {
        const int *corner, n = face_corners(block->shape, face, &corner);
        int least = 0;
        for (int k = 1; k < n; k++)
            least = own[corner[k]] < own[corner[least]] ? k : least;
        if (own[corner[least]] != node)
            continue;
        const uint64_t next = own[corner[least + 1 < n ? least + 1 : 0]],
                       last = own[corner[least > 0 ? least - 1 : n - 1]];
        facets[count++] =
            (facet){(next < last ? next << 32 | last : last << 32 | next) << 1 | (n == 4), number,
                    (unsigned char)face, n == 2 ? least == 0 : next < last};
    }
    return count;
}

static int compare_facets(const void *a, const void *b) {
    const facet *first = a, *second = b;
    return first->key != second->key ? (first->key > second->key) - (first->key < second->key)
                                     : first->element - second->element;
}

static void sort_facets(facet *facets, size_t count) {
    enum { FEW = 64 };
    if (count > FEW)
        qsort(facets, count, sizeof *facets, compare_facets);
    for (size_t k = 1; count <= FEW && k < count; k++) {
        const facet own = facets[k];
        size_t j = k;
        for (; j > 0 && facets[j - 1].key > own.key; j--)
            facets[j] = facets[j - 1];
        facets[j] = own;
    }
}

static fx_location name_facet(const fx_mesh *mesh, const facet *one) {
    const fx_part part = fx_facet_of(fx_element_part(mesh, (size_t)one->element), one->face);
    return fx_name_point(mesh, fx_centre_point(mesh, &part));
}

/* An element that a stray node has turned inside out is smaller than the neighbour that it covers.
 */
static flexy_status refuse_overlap(const fx_mesh *mesh, const facet *pair, size_t count,
                                   flexy_error *error) {
    double volume[2];
    for (int k = 0; k < 2; k++) {
        const fx_part whole = fx_element_part(mesh, (size_t)pair[k].element);
        const vector centre = fx_part_centre(&whole);
        tensor G;
        fx_point_within(mesh, &whole, centre.v, &G);
        volume[k] = tensor_det(G);
    }
    const facet *blamed = count > 2 ? &pair[count - 1] : &pair[volume[1] < volume[0]];
    return FX_INVALID(
        error, fx_element_subject(mesh, (size_t)blamed->element).text,
        count > 2
            ? "the element is given twice, or overlaps another: more than two share its side at %s"
            : "the element is tangled, or given twice: it overlaps its neighbour across their side "
              "at %s",
        name_facet(mesh, blamed).text);
}

static flexy_status match_at(const matching *all, size_t node, flexy_error *error) {
    const fx_mesh *mesh = all->mesh;
    size_t count = 0;
    for (size_t e = mesh->around.start[node]; e < mesh->around.start[node + 1]; e++)
        count += list_facets(all, mesh->around.item[e], node, all->facets + count);
    sort_facets(all->facets, count);
    for (const facet *one = all->facets, *next; one < all->facets + count; one = next) {
        for (next = one + 1; next < all->facets + count && next->key == one->key;)
            next++;
        const size_t sharing = (size_t)(next - one);
        if (sharing > 2 || (sharing == 2 && one[0].turns_up == one[1].turns_up))
            return refuse_overlap(mesh, one, sharing, error);
        const fx_part whole = fx_element_part(mesh, (size_t)one->element);
        if (sharing == 1)
            whole.block->outer[whole.element] |= (unsigned char)(1 << one->face);
        else
            fx_unite(all->parent, one[0].element, one[1].element);
    }
    return FLEXY_OK;
}

static flexy_status match_all(const matching *all, flexy_error *error) {
    const fx_mesh *mesh = all->mesh;
    for (size_t element = 0; element < mesh->elements; element++)
        all->parent[element] = (int)element;
    for (size_t node = 0; node < mesh->nodes; node++)
        FX_TRY(match_at(all, node, error));
    for (size_t node = 0; node < mesh->nodes; node++) {
        const int *first = mesh->around.item + mesh->around.start[node],
                  root = fx_root_of(all->parent, *first);
        for (const int *other = first + 1; other < mesh->around.item + mesh->around.start[node + 1];
             other++)
            if (fx_root_of(all->parent, *other) != root)
                return FX_INVALID(error, fx_element_subject(mesh, (size_t)*other).text,
                                  "the element meets another part of the mesh at %s, but the two "
                                  "parts share no whole side, so they are hinged or do not "
                                  "conform; join them by sides, or give each its own nodes",
                                  fx_name_node(mesh, node).text);
    }
    return FLEXY_OK;
}

flexy_status fx_match_facets(const fx_mesh *mesh, flexy_error *error) {
    size_t most = 0;
    for (size_t node = 0; node < mesh->nodes; node++)
        if (mesh->around.start[node + 1] - mesh->around.start[node] > most)
            most = mesh->around.start[node + 1] - mesh->around.start[node];
    fx_pool pool = {0};
    matching all = {mesh, .facets = FX_TAKE(&pool, 3 * most, facet),
                    FX_TAKE(&pool, mesh->elements, int)};
    for (size_t b = 0; b < mesh->block_count; b++)
        for (int c = 0; c < (int)flexy_shape_nodes(mesh->blocks[b].shape, 1); c++)
            all.local[b][c] = flexy_shape_corner(mesh->blocks[b].shape, mesh->blocks[b].degree, c);
    const flexy_status status =
        pool.failed ? FX_NO_MEMORY(error, "the facets") : match_all(&all, error);
    fx_pool_free(&pool);
    return status;
}
