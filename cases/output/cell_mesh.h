/* Nodes and cells as plain arrays, to integrate a field over. The cells are isoparametric. */
#ifndef CASES_CELL_MESH_H
#define CASES_CELL_MESH_H

#include "cases/input/document.h"
#include "flexy/element.h"
#include "flexy/model.h"
#include "reference/matrix.h"

/* The shape functions at one quadrature point. */
typedef struct {
    double weight, *value, (*slope)[3];
} rule_point;

/* Its points are at origin + s axes[0] + t axes[1], for (s, t) in its own reference element. */
typedef struct {
    flexy_shape shape;
    double origin[3], axes[2][3];
    double normal[3]; /* outward, and as long as the area that the axes span */
    int node_count, *nodes;
    size_t point_count;
    rule_point *points;
} reference_face;

typedef struct {
    flexy_element element;
    int nodes, face_count;
    double (*places)[3];
    size_t point_count;
    rule_point *points;
    reference_face faces[6];
} reference_cell;

typedef struct {
    const reference_cell *reference;
    const size_t *nodes;
    const flexy_material *material;
} mesh_cell;

typedef struct {
    int dim;
    bool plane_stress;
    size_t node_count, cell_count;
    flexy_point *nodes;
    mesh_cell *cells;
} cell_mesh;

/* Both last as long as their owner. The rules have a point more each way than the solver's. */
const reference_cell *reference_cell_new(document *owner, flexy_shape shape, int degree);
cell_mesh cell_mesh_of(document *owner, const flexy_model *model);

static inline size_t dof_count(const cell_mesh *mesh) {
    return mesh->node_count * (size_t)mesh->dim;
}

/* The longest side of its bounding box. */
double cell_mesh_size(const cell_mesh *mesh);

/* 1, or -1 for a mirror image of the reference element. */
double cell_handedness(const cell_mesh *mesh, size_t cell);

typedef struct {
    const rule_point *basis;
    const mesh_cell *cell;
    flexy_point at;
    double volume;    /* its weight in an integral over the rest shape */
    matrix cofactors; /* of the Jacobian: they take a reference slope or normal to the rest shape */
    double jacobian;
} cell_point;

cell_point cell_point_at(const cell_mesh *mesh, size_t cell, const rule_point *basis);

/* At one of a face's points: the outward normal, times the point's share of the rest area. */
void face_area(const cell_mesh *mesh, size_t cell, int face, const cell_point *point,
               double area[3]);

/* A nodal vector's value there, and its gradient. */
matrix interpolate_at(const cell_mesh *mesh, const cell_point *point, const double *nodal,
                      double value[3]);

/* Adds a vector to the cell's nodes, in the shares of their shape functions. */
void spread_from(const cell_mesh *mesh, const cell_point *point, const double value[3],
                 double *nodal);

#define EACH_CELL_POINT(point, mesh)                                                               \
    for (size_t cell_ = 0; cell_ < (mesh)->cell_count; cell_++)                                    \
        for (size_t q_ = 0; q_ < (mesh)->cells[cell_].reference->point_count; q_++)                \
            for (cell_point point =                                                                \
                     cell_point_at(mesh, cell_, (mesh)->cells[cell_].reference->points + q_);      \
                 (point).cell; (point).cell = NULL)

#endif
