#include "cases/harness/outside/cell_type.h"

#include <math.h>

const cell_type CELL_TYPES[CELL_TYPE_COUNT] = {
    {"triangle", FLEXY_TRIANGLE, 2, 1, 3},        {"triangle6", FLEXY_TRIANGLE, 2, 2, 6},
    {"quad", FLEXY_QUADRILATERAL, 2, 1, 4},       {"quad8", FLEXY_QUADRILATERAL, 2, 2, 8},
    {"quad9", FLEXY_QUADRILATERAL, 2, 2, 9},      {"tetra", FLEXY_TETRAHEDRON, 3, 1, 4},
    {"tetra10", FLEXY_TETRAHEDRON, 3, 2, 10},     {"hexahedron", FLEXY_HEXAHEDRON, 3, 1, 8},
    {"hexahedron20", FLEXY_HEXAHEDRON, 3, 2, 20}, {"hexahedron27", FLEXY_HEXAHEDRON, 3, 2, 27}};

/* Twice each node's reference coordinates. A cell with fewer nodes has the first of them. */
static const char *const NODE_PLACES[] = {
    [FLEXY_LINE] = "000 200 100",
    [FLEXY_TRIANGLE] = "000 200 020 100 110 010",
    [FLEXY_QUADRILATERAL] = "000 200 220 020 100 210 120 010 110",
    [FLEXY_TETRAHEDRON] = "000 200 020 002 100 110 010 001 101 011",
    [FLEXY_HEXAHEDRON] = ("000 200 220 020 002 202 222 022 100 210 120 010 102 212 122 012 001 201 "
                          "221 021 011 211 101 121 110 112 111")};

static double node_place(flexy_shape shape, int node, int axis) {
    return (NODE_PLACES[shape][4 * node + axis] - '0') / 2.0;
}

static size_t node_at(const cell_mesh *mesh, size_t cell, const double place[3]) {
    const reference_cell *reference = mesh->cells[cell].reference;
    int local = 0;
    for (; local + 1 < reference->nodes; local++) {
        const double *own = reference->places[local];
        if (fabs(own[0] - place[0]) + fabs(own[1] - place[1]) + fabs(own[2] - place[2]) < 0.1)
            break;
    }
    return mesh->cells[cell].nodes[local];
}

static size_t nth_node(const cell_mesh *mesh, const cell_type *type, size_t cell, int n,
                       bool is_mirrored) {
    return node_at(mesh, cell,
                   (double[]){node_place(type->shape, n, is_mirrored),
                              node_place(type->shape, n, !is_mirrored),
                              node_place(type->shape, n, 2)});
}

void ordered_nodes(const cell_mesh *mesh, const cell_type *type, size_t cell, size_t *nodes) {
    const bool is_mirrored = cell_handedness(mesh, cell) < 0;
    for (int n = 0; n < type->nodes; n++)
        nodes[n] = nth_node(mesh, type, cell, n, is_mirrored);
}

static int centre_count(const cell_type *type) {
    return type->nodes == 8 && type->dim == 2 ? 1 : type->nodes == 20 ? 7 : 0;
}

int ordered_face_nodes(const cell_mesh *mesh, const cell_type *type, size_t cell, int face,
                       size_t *nodes) {
    const reference_face *own = &mesh->cells[cell].reference->faces[face];
    const int count = own->node_count - (type->dim == 3 && centre_count(type) > 0);
    for (int n = 0; n < count; n++) {
        double place[3];
        for (int a = 0; a < 3; a++)
            place[a] = own->origin[a] + node_place(own->shape, n, 0) * own->axes[0][a] +
                       node_place(own->shape, n, 1) * own->axes[1][a];
        nodes[n] = node_at(mesh, cell, place);
    }
    return count;
}

/* The value of a node's serendipity shape function at a centre. */
static double share_in_centre(flexy_shape shape, int node, int centre) {
    int spanned = 0;
    bool is_corner = true;
    for (int a = 0; a < 3; a++) {
        const double own = node_place(shape, node, a), middle = node_place(shape, centre, a);
        if (middle != 0.5 && own != middle)
            return 0;
        spanned += middle == 0.5;
        is_corner &= own != 0.5;
    }
    return is_corner ? -0.25 : spanned == 2 ? 0.5 : 0.25;
}

static void visit_centres(const cell_mesh *mesh, const cell_type *type, double *nodal,
                          bool is_transposed) {
    const size_t dim = (size_t)mesh->dim;
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        for (int c = type->nodes; c < type->nodes + centre_count(type); c++) {
            double *centre = nodal + dim * nth_node(mesh, type, cell, c, false), sum[3] = {0};
            for (int n = 0; n < type->nodes; n++) {
                double *own = nodal + dim * nth_node(mesh, type, cell, n, false);
                const double share = share_in_centre(type->shape, n, c);
                for (size_t i = 0; i < dim; i++) {
                    if (is_transposed)
                        own[i] += share * centre[i];
                    else
                        sum[i] += share * own[i];
                }
            }
            for (size_t i = 0; i < dim; i++)
                centre[i] = sum[i];
        }
    }
}

void complete_centres(const cell_mesh *mesh, const cell_type *type, double *nodal) {
    visit_centres(mesh, type, nodal, false);
}

void condense_centres(const cell_mesh *mesh, const cell_type *type, double *force) {
    visit_centres(mesh, type, force, true);
}
