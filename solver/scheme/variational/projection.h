/* The L2 projection, in each element, on polynomials of a lower total degree: one less than a
 * tensor product's, and two less than a simplex's. More would constrain the volume too tightly. */
#ifndef FX_PROJECTION_H
#define FX_PROJECTION_H

#include "scheme/variational/element.h"

/* How many polynomials there are: most at a total degree of 5, in three variables. */
enum { FX_MOST_POLYNOMIALS = 56 };
size_t fx_polynomial_count(int dim, int total_degree);

/* Gives measured elements their polynomials. */
flexy_status fx_projection_prepare(const fx_mesh *mesh, fx_elements *all, fx_pool *pool,
                                   flexy_error *error);

/* The values of an element's polynomials at a point, FX_LANES apart. They are orthonormal. */
static inline double *fx_polynomials_at(const fx_elements *all, size_t element, size_t point) {
    return all->polynomials +
           lanes_index(element, all->count * all->polynomial_count, point * all->polynomial_count);
}

/* Replaces the values at an element's points by their projection. */
void fx_project_in_element(const fx_discretisation *discrete, const fx_elements *all,
                           size_t element, double *values);

/* The same for the values at all the scheme's points. */
void fx_project(const fx_discretisation *discrete, double *values);

/* From projected values, those at each element's own nodes: see fx_point_number. */
void fx_projection_at_nodes(const fx_discretisation *discrete, const double *projected,
                            double *nodal);

#endif
