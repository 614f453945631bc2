/* Irregular meshes of a mapped box, made without any mesher. */
#ifndef CASES_IRREGULAR_H
#define CASES_IRREGULAR_H

#include "cases/input/document.h"
#include "flexy/problem.h"

typedef struct {
    const char *name, *label;
    int dim, highest_degree;
    double simplices; /* the share of the cells that are cut into them */
} cell_family;

enum { TRIANGLES, QUADRILATERALS, MIXED_CELLS, TETRAHEDRA, HEXAHEDRA, FAMILIES };
extern const cell_family FAMILY[FAMILIES];

typedef struct {
    const cell_family *family;
    int cells[3];
    flexy_field map;
    int order; /* of the geometry */
    unsigned long
        shuffle; /* seeds the numbering and the orientation, which leave the cells as they are */
} mesh_plan;

/* An irregular tile of two cells each way is repeated, so that meshes of even counts have cells of
 * the same shapes, which never tend to parallelograms. The regions are the faces "u0", "u1", "v0"
 * and so on, and the halves "near" and "far" of an even count along u.
 */
const flexy_arrays *irregular_mesh(document *store, mesh_plan plan);

/* A place for a support, a load, a probe or a material. */
const flexy_selection *region_named(document *store, const char *name);

#endif
