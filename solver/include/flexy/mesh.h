/* A mesh as plain arrays, and places on it. Leave `reserved` at zero. */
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

/* Elements of one shape. A quadrilateral or a hexahedron has degree + 1 nodes along each of its
 * axes, at the Gauss-Lobatto points, and lists them with the first axis fastest. */
typedef struct {
    flexy_shape shape;
    int degree;
    size_t count;
    const size_t *nodes; /* of one element after another, counted from 0 */
    void *reserved[4];
} flexy_block;

/* Elements, or faces, edges or corners of them. Each item lists only its corners, in any order. */
typedef struct {
    const char *name;
    flexy_block items;
    int number;
    const size_t *elements;
} flexy_region;

/* One piece of quadrilaterals in 2D or hexahedra in 3D, of the method's degree and all of one
 * handedness. It serves `variational`, under `classical`, `global` or `local`. */
typedef struct {
    size_t node_count, block_count, region_count;
    const double *rest; /* dim coordinates a node */
    const flexy_block *blocks;
    const flexy_region *regions;
    void *reserved[4];
} flexy_arrays;

/* Extends the place of a support, a load or a probe. A region, or else a point, stands for its box
 * coordinates. */
typedef struct {
    size_t size;         /* sizeof(flexy_selection), which lets later releases add members */
    const char *region;  /* "boundary" is all of it, unless a region has that name */
    const double *point; /* dim rest coordinates; for a support or a load, an element's corner */
    /* For a load with jumps or peaks in space: it is integrated over the elements, and sampled so
     * that nothing wider than 1/resolution of the body is missed. 0 lumps its values at the nodes,
     * and integrates only a load on a face or an edge that is seen to jump. */
    int resolution;
} flexy_selection;

#endif
