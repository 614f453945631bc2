/* A mesh as plain arrays. Leave `reserved` at zero. */
#ifndef FLEXY_MESH_H
#define FLEXY_MESH_H

#include <stddef.h>

typedef enum {
    FLEXY_VERTEX,
    FLEXY_LINE,
    FLEXY_TRIANGLE,
    FLEXY_QUADRILATERAL,
    FLEXY_TETRAHEDRON,
    FLEXY_HEXAHEDRON
} flexy_shape;

enum { FLEXY_MAX_ORDER = 6 };

/* Elements of one shape. `degree` is that of their geometry, up to FLEXY_MAX_ORDER, whatever the
 * method's. Their nodes lie at (i, j, k) / degree in the reference element, with i fastest and k
 * slowest; a triangle or a tetrahedron has those with i + j + k <= degree. Elements are joined by
 * their corners alone, and may be of either orientation. */
typedef struct {
    flexy_shape shape;
    int degree;
    size_t count;
    const size_t *nodes; /* of one element after another, counted from 0 */
    void *reserved[4];
} flexy_block;

/* Entries with the same name, or the same number and dimension, are one region. */
typedef struct {
    const char *name; /* or NULL */
    /* Faces, edges or vertices, each by its corners in any order. Those that are not on the body
     * are passed over. */
    flexy_block items;
    int number; /* or 0 */
    /* Unless NULL, `items.count` elements instead, counted from 0 through the blocks. */
    const size_t *elements;
} flexy_region;

/* Nodes may be unused. An element that is refused is named in the error's subject, as in
 * "body.mesh.12". */
typedef struct {
    size_t node_count, block_count, region_count;
    const double *rest; /* dim coordinates a node */
    const flexy_block *blocks;
    const flexy_region *regions;
    int refinements; /* so many times, each element is cut into 2^dim */
    void *reserved[4];
} flexy_arrays;

#endif
