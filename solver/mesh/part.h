/* The parts of an element. Each is a reference element itself, of the same degree. */
#ifndef FX_PART_H
#define FX_PART_H

#include "mesh/mesh.h"

enum { FX_MOST_SIDES = 12 };

static inline fx_part fx_whole_element(const fx_block *block, size_t element) {
    return (fx_part){block,
                     element,
                     {NAN, NAN, NAN},
                     1,
                     flexy_is_simplex(block->shape) ? (2U << block->dim) - 1 : 0};
}

/* The whole of the element that has this number in the mesh, and the way back. */
static inline fx_part fx_element_part(const fx_mesh *mesh, size_t number) {
    const fx_block *block = mesh->blocks;
    while (number >= block->first + block->count)
        block++;
    return fx_whole_element(block, number - block->first);
}

static inline size_t fx_element_number(const fx_part *part) {
    return part->block->first + part->element;
}

/* For a tensor product. */
static inline bool fx_is_free(const fx_part *part, int axis) {
    return axis < part->block->dim && isnan(part->at[axis]);
}

int fx_part_dim(const fx_part *part);
flexy_shape fx_part_shape(const fx_part *part);

/* False for a section of a tensor product, or a point inside one. */
bool fx_lies_on_nodes(const fx_part *part);

static inline int fx_face_count(const fx_block *block) {
    return flexy_is_simplex(block->shape) ? block->dim + 1 : 2 * block->dim;
}

/* A tensor product's face 2 a + side lies across axis a. A simplex's lies opposite that corner. */
fx_part fx_facet_of(fx_part element, int face);
int fx_face_of(const fx_part *facet);

/* Whether it is a facet on the boundary. */
bool fx_is_outer(const fx_part *part);

/* Lists its own parts of a dimension, which may be its own. Returns their number. */
int fx_part_sides(const fx_part *part, int dim, fx_part sides[FX_MOST_SIDES]);

/* Its nodes, in its own order: as the element numbers them, and its corners as the mesh does. Each
 * returns their number. A section gives those of the side before it. */
size_t fx_part_locals(const fx_part *part, int *locals);
int fx_part_corners(const fx_part *part, size_t corners[8]);

/* The same for a tensor product: from low up to but not including high. */
void fx_part_range(const fx_part *part, fx_index *low, fx_index *high);

/* The element's reference coordinates are origin + axes times the part's own. */
typedef struct {
    vector origin;
    tensor axes;
} fx_part_map;

fx_part_map fx_map_of(const fx_part *part);

static inline vector fx_mapped(const fx_part_map *map, const double own[3]) {
    return vector_add(map->origin, tensor_apply(map->axes, vector_at(own, 3, 0)));
}

/* Its own coordinates, from those in the unit cube, which for a simplex is collapsed. */
vector fx_collapse(const fx_part *part, vector cube);

/* In the element's coordinates. */
vector fx_part_centre(const fx_part *part);

/* Where the element's Jacobian is G, and per unit of the part's own coordinates: its length, area
 * or volume, which is 1 at a point; and a facet's outward area. */
double fx_part_measure(const fx_part *part, tensor G);
vector fx_facet_area(const fx_mesh *mesh, const fx_part *facet, tensor G);

/* The measure of what the first `dim` columns span. */
double fx_span_measure(int dim, tensor edges);

#endif
