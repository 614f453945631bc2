/* Isoparametric elements. A tensor product has as many Gauss points as nodes. A straight simplex
 * has the fewest that integrate a linear stiffness, and a curved one enough for the patch test. */
#ifndef FX_ELEMENT_H
#define FX_ELEMENT_H

#include "scheme/scheme.h"

/* One direction of the reference element. */
typedef struct {
    fx_rule gauss;
    fx_line_map value, slope; /* at the Gauss points, from values at the nodes */
    fx_line_map derivative;   /* from the Gauss points to themselves */
} fx_line;

/* The elements that share a shape, a rule and a material, with their basis and their geometry at
 * the Gauss points. */
typedef struct {
    const fx_block *block; /* that of the mesh, or a part of it */
    const size_t *element; /* the mesh's number for each; NULL where they are a whole block */
    size_t material;
    int dim, degree;
    bool is_simplex;
    size_t nodes, count, total; /* of one element; of its points; of the elements */
    fx_line line;
    double (*at)[3], *weight; /* of the points */
    double *slope;            /* [point][axis][node]: each shape function's */
    double *geometry;         /* in lanes, for each point: the G^a, then its volume */
    /* A point's number is its element's first plus its own offset. The last element stands in for
     * the lanes past it. */
    size_t *first_point, *point_offset;
    /* Of linear hexahedra: how many in a batch, from this one on, have like nodes that follow each
     * other. */
    unsigned char *row_length;
    size_t polynomial_count; /* 0 unless the method projects: see projection.h */
    double *polynomials;
} fx_elements;

/* The discretisation's data is a list of those, which ends with one that has no block. */
#define FX_EACH_BLOCK(all, discrete)                                                               \
    for (const fx_elements *(all) = (discrete)->data; (all)->block; (all)++)

flexy_status fx_elements_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error);

/* The mesh's number for an element, and the scheme's for one of its points. */
static inline size_t fx_mesh_element(const fx_elements *all, size_t element) {
    return all->element ? all->element[element] : all->block->first + element;
}

static inline size_t fx_element_point(const fx_elements *all, size_t element, size_t point) {
    return all->first_point[element] + all->point_offset[point];
}

static inline size_t fx_geometry_values(const fx_elements *all) {
    return (size_t)all->dim * (size_t)all->dim + 1;
}

static inline double *fx_element_geometry(const fx_elements *all, size_t element, size_t point) {
    const size_t each = fx_geometry_values(all);
    return all->geometry + lanes_index(element, all->count * each, point * each);
}

/* Row a is G^a. Returns the point's volume. */
static inline double fx_element_duals(const fx_elements *all, size_t element, size_t point,
                                      tensor *duals) {
    const double *value = fx_element_geometry(all, element, point);
    *duals = ZERO_TENSOR;
    for (int a = 0; a < all->dim; a++)
        for (int j = 0; j < all->dim; j++, value += FX_LANES)
            duals->m[a][j] = *value;
    return *value;
}

static inline const double *fx_element_slope(const fx_elements *all, size_t point, int axis) {
    return all->slope + (point * (size_t)all->dim + (size_t)axis) * all->nodes;
}

/* A nodal vector on the element, less its first value, which keeps the digits of differences. */
void fx_element_gather(const fx_elements *all, size_t element, const double *field, vector *values);

/* Column a is the gathered field's derivative along reference axis a at the point. */
tensor fx_element_slopes(const fx_elements *all, size_t point, const vector *values);

#endif
