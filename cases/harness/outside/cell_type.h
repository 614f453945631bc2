/* The cells of the protocol, by meshio's names and in VTK's order of nodes. */
#ifndef CASES_OUTSIDE_CELL_TYPE_H
#define CASES_OUTSIDE_CELL_TYPE_H

#include "cases/output/cell_mesh.h"

typedef struct {
    const char *name;
    flexy_shape shape;
    int dim, degree, nodes;
} cell_type;

enum { CELL_TYPE_COUNT = 10, MOST_CELL_NODES = 27 };
extern const cell_type CELL_TYPES[CELL_TYPE_COUNT];

/* A cell's nodes in the protocol's order, which is right-handed whichever way the cell is. */
void ordered_nodes(const cell_mesh *mesh, const cell_type *type, size_t cell, size_t *nodes);

/* The same for one of its faces. Returns their number. */
int ordered_face_nodes(const cell_mesh *mesh, const cell_type *type, size_t cell, int face,
                       size_t *nodes);

/* A serendipity cell is a quadratic one whose centres, of faces and of the cell, follow from the
 * other nodes. So a mesh keeps them, and only the solver never sees them. The first of these sets a
 * nodal vector there; the second, its transpose, hands the forces there to the other nodes. */
void complete_centres(const cell_mesh *mesh, const cell_type *type, double *nodal);
void condense_centres(const cell_mesh *mesh, const cell_type *type, double *force);

#endif
