/* Small bodies in random states, for tests of the library. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "flexy/internal.h"
#include "math/tensor.h"
#include "tests/support/test.h"

typedef struct {
    flexy_model *model;
    flexy_state *state;
    int dim;
    size_t nodes, dofs;
    struct fx_test_vector *vectors;
} sample;

#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        flexy_error error = {{0}};                                                                 \
        ck_assert_msg((call) == FLEXY_OK, "%s", error.message);                                    \
    } while (0)

/* The box [0, size[0]] x [0, size[1]] x [0, size[2]]. `size` must outlive the model. */
flexy_problem block_problem(int dim, const double size[3], int nx, int ny, int nz);

/* About that box, but with no two cells alike, and a density that varies. Any axis may be periodic.
 */
flexy_problem rippled_problem(int dim, const double size[3], int nx, int ny, int nz);

/* A curved, skewed, unevenly spaced body of about unit size, on 3 x 2 (x 2) cells. */
flexy_problem warped_problem(int dim);

sample sample_new(const flexy_problem *problem);
void sample_free(sample *body);

/* Nodal vectors, which go with the sample: zero, or with entries between -size and size. */
double *sample_vector(sample *body);
double *sample_noise(sample *body, double size);

/* The displacement that puts each node at R (X + u). */
double *sample_turned(sample *body, tensor R, const double *u);

double *sample_force(sample *body, const double *u, const double *v);
tensor sample_probe(const sample *body, flexy_quantity quantity, const flexy_place *place);

/* In 2D, about z. */
tensor random_rotation(int dim);

/* The largest size of a - b, or of a if b is NULL; NaN if any entry is. */
double largest_gap(size_t count, const double *a, const double *b);

/* How far the assembled tangent is from central differences of the net force, along a random
 * direction, relative to the size of either. */
double tangent_gap(sample *body, const double *u, const double *v);

#endif
