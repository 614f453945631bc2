#include "cases/output/cell_mesh.h"

#include "flexy/internal.h"

#include <math.h>
#include <string.h>

/* Of a cell's points if `face` is NULL. */
static rule_point *tabulate(document *owner, const reference_cell *cell, const reference_face *face,
                            size_t *count) {
    double at[FLEXY_MAX_RULE_POINTS][3] = {{0}}, weight[FLEXY_MAX_RULE_POINTS];
    *count = flexy_rule(face ? face->shape : cell->element.shape, 2 * cell->element.degree + 3, at,
                        weight);
    rule_point *points = document_take(owner, *count, sizeof *points);
    for (size_t q = 0; q < *count; q++) {
        double place[3];
        for (int a = 0; a < 3; a++)
            place[a] =
                face ? face->origin[a] + at[q][0] * face->axes[0][a] + at[q][1] * face->axes[1][a]
                     : at[q][a];
        points[q] =
            (rule_point){weight[q], document_take(owner, (size_t)cell->nodes, sizeof(double)),
                         document_take(owner, (size_t)cell->nodes, sizeof(double[3]))};
        flexy_basis(cell->element, place, points[q].value, points[q].slope);
    }
    return points;
}

/* First those on which a coordinate is 0; then those on which it is 1, or a simplex's last. */
static reference_face place_face(flexy_shape shape, int number) {
    const int dim = flexy_shape_dim(shape) == 2 ? 2 : 3, across = number % dim;
    const bool is_far = number >= dim, is_slanted = is_far && flexy_is_simplex(shape);
    reference_face face = {dim == 2                  ? FLEXY_LINE
                           : flexy_is_simplex(shape) ? FLEXY_TRIANGLE
                                                     : FLEXY_QUADRILATERAL};
    face.origin[across] = is_far;
    face.normal[across] = is_far ? 1 : -1;
    for (int k = 0; k < dim - 1; k++) {
        const int along = (across + 1 + k) % dim;
        face.axes[k][along] = 1;
        face.axes[k][across] = is_slanted ? -1 : 0;
        face.normal[along] = is_slanted;
    }
    return face;
}

static void find_face_nodes(document *owner, const reference_cell *cell, reference_face *face) {
    face->nodes = document_take(owner, (size_t)cell->nodes, sizeof *face->nodes);
    for (int n = 0; n < cell->nodes; n++) {
        double height = 0;
        for (int a = 0; a < 3; a++)
            height += face->normal[a] * (cell->places[n][a] - face->origin[a]);
        if (fabs(height) < 1e-9)
            face->nodes[face->node_count++] = n;
    }
}

const reference_cell *reference_cell_new(document *owner, flexy_shape shape, int degree) {
    const int dim = flexy_shape_dim(shape);
    reference_cell *cell = document_take(owner, 1, sizeof *cell);
    *cell = (reference_cell){{shape, degree, FLEXY_LOBATTO},
                             (int)flexy_shape_nodes(shape, degree),
                             flexy_is_simplex(shape) ? dim + 1 : 2 * dim};
    cell->places = document_take(owner, (size_t)cell->nodes, sizeof *cell->places);
    for (int n = 0; n < cell->nodes; n++)
        flexy_node_at(cell->element, (size_t)n, cell->places[n]);
    cell->points = tabulate(owner, cell, NULL, &cell->point_count);
    for (int f = 0; f < cell->face_count; f++) {
        reference_face *face = &cell->faces[f];
        *face = place_face(shape, f);
        find_face_nodes(owner, cell, face);
        face->points = tabulate(owner, cell, face, &face->point_count);
    }
    return cell;
}

cell_mesh cell_mesh_of(document *owner, const flexy_model *model) {
    const flexy_problem *problem = flexy_model_problem(model);
    cell_mesh mesh = {problem->body.dim, problem->body.plane_stress, flexy_node_count(model, NULL),
                      flexy_element_count(model)};
    mesh.nodes = document_take(owner, mesh.node_count, sizeof *mesh.nodes);
    for (size_t node = 0; node < mesh.node_count; node++)
        mesh.nodes[node] = flexy_node_point(model, node);
    size_t total = 0;
    for (size_t c = 0; c < mesh.cell_count; c++)
        total += flexy_element_nodes(model, c, NULL, NULL);
    size_t *nodes = document_take(owner, total, sizeof *nodes);
    mesh.cells = document_take(owner, mesh.cell_count, sizeof *mesh.cells);
    const reference_cell *of_shape[FLEXY_HEXAHEDRON + 1] = {0};
    for (size_t c = 0; c < mesh.cell_count; c++) {
        flexy_shape shape;
        const size_t count = flexy_element_nodes(model, c, &shape, nodes);
        int degree = 1;
        while (flexy_shape_nodes(shape, degree) < count)
            degree++;
        if (!of_shape[shape] || of_shape[shape]->element.degree != degree)
            of_shape[shape] = reference_cell_new(owner, shape, degree);
        mesh.cells[c] = (mesh_cell){of_shape[shape], nodes,
                                    flexy_model_material(model, flexy_element_material(model, c))};
        nodes += count;
    }
    return mesh;
}

double cell_mesh_size(const cell_mesh *mesh) {
    double size = 0;
    for (int a = 0; a < mesh->dim; a++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t node = 0; node < mesh->node_count; node++) {
            low = fmin(low, mesh->nodes[node].rest[a]);
            high = fmax(high, mesh->nodes[node].rest[a]);
        }
        size = fmax(size, high - low);
    }
    return size;
}

cell_point cell_point_at(const cell_mesh *mesh, size_t cell, const rule_point *basis) {
    const mesh_cell *own = &mesh->cells[cell];
    /* Measured from one node, a cell far from the origin keeps its digits. */
    const flexy_point *first = &mesh->nodes[own->nodes[0]];
    cell_point point = {basis, own, *first};
    double J[3][3] = {[2][2] = mesh->dim == 2};
    for (int n = 1; n < own->reference->nodes; n++) {
        const flexy_point *node = &mesh->nodes[own->nodes[n]];
        for (int i = 0; i < mesh->dim; i++) {
            const double offset = node->rest[i] - first->rest[i];
            point.at.rest[i] += basis->value[n] * offset;
            point.at.box[i] += basis->value[n] * (node->box[i] - first->box[i]);
            for (int a = 0; a < mesh->dim; a++)
                J[i][a] += offset * basis->slope[n][a];
        }
    }
    for (int i = 0; i < 3; i++)
        for (int a = 0; a < 3; a++)
            point.cofactors.m[i][a] = J[(i + 1) % 3][(a + 1) % 3] * J[(i + 2) % 3][(a + 2) % 3] -
                                      J[(i + 1) % 3][(a + 2) % 3] * J[(i + 2) % 3][(a + 1) % 3];
    for (int a = 0; a < 3; a++)
        point.jacobian += J[0][a] * point.cofactors.m[0][a];
    point.volume = basis->weight * fabs(point.jacobian);
    return point;
}

double cell_handedness(const cell_mesh *mesh, size_t cell) {
    return copysign(1, cell_point_at(mesh, cell, mesh->cells[cell].reference->points).jacobian);
}

void face_area(const cell_mesh *mesh, size_t cell, int face, const cell_point *point,
               double area[3]) {
    const double *normal = mesh->cells[cell].reference->faces[face].normal;
    const double weight = point->basis->weight * cell_handedness(mesh, cell);
    for (int i = 0; i < 3; i++) {
        const double *row = point->cofactors.m[i];
        area[i] = weight * (row[0] * normal[0] + row[1] * normal[1] + row[2] * normal[2]);
    }
}

matrix interpolate_at(const cell_mesh *mesh, const cell_point *point, const double *nodal,
                      double value[3]) {
    matrix slopes = {{{0}}};
    memset(value, 0, 3 * sizeof *value);
    for (int n = 0; n < point->cell->reference->nodes; n++) {
        const double *own = nodal + point->cell->nodes[n] * (size_t)mesh->dim;
        for (int i = 0; i < mesh->dim; i++) {
            value[i] += point->basis->value[n] * own[i];
            for (int a = 0; a < mesh->dim; a++)
                slopes.m[i][a] += own[i] * point->basis->slope[n][a] / point->jacobian;
        }
    }
    return matrix_product(slopes, matrix_transposed(point->cofactors));
}

void spread_from(const cell_mesh *mesh, const cell_point *point, const double value[3],
                 double *nodal) {
    for (int n = 0; n < point->cell->reference->nodes; n++)
        for (int i = 0; i < mesh->dim; i++)
            nodal[point->cell->nodes[n] * (size_t)mesh->dim + (size_t)i] +=
                point->basis->value[n] * value[i];
}
