/* Isoparametric tensor-product elements on Lobatto nodes, with as many Gauss points as nodes. */
#ifndef FX_ELEMENT_H
#define FX_ELEMENT_H

#include "scheme/scheme.h"

/* One direction of the reference element. */
typedef struct {
    fx_rule gauss;
    fx_line_map value, slope; /* at the Gauss points, from values at the nodes */
    fx_line_map derivative;   /* from the Gauss points to themselves */
} fx_line;

/* A block of the mesh, with its basis and its geometry at the Gauss points. The discretisation's
 * data is one of these for each block. */
typedef struct {
    const fx_block *block;
    int dim, degree;
    size_t count, total; /* of the nodes, and the points, in one element; of the elements */
    fx_line line;
    double *slope;    /* [point][axis][node]: each shape function's */
    double *geometry; /* in lanes, for each point: the G^a, then its volume */
    /* See fx_first_point. The last element stands in for the lanes past it. */
    size_t *first_point, *point_offset;
    /* Of linear hexahedra: how many in a batch, from this one on, have like nodes that follow each
     * other. */
    unsigned char *row_length;
} fx_elements;

#define FX_EACH_BLOCK(all, discrete)                                                               \
    for (const fx_elements *(all) = (discrete)->data;                                              \
         (all) < (const fx_elements *)(discrete)->data + (discrete)->mesh.block_count; (all)++)

flexy_status fx_elements_prepare(fx_discretisation *discrete, fx_pool *pool, flexy_error *error);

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
    return all->slope + (point * (size_t)all->dim + (size_t)axis) * all->count;
}

/* A nodal vector on the element, less its first value, which keeps the digits of differences. */
void fx_element_gather(const fx_elements *all, size_t element, const double *field, vector *values);

/* Column a is the gathered field's derivative along reference axis a at the point. */
tensor fx_element_slopes(const fx_elements *all, size_t point, const vector *values);

#endif
