/* Vectors and tensors of three dimensions, by value. 2D uses the same, padded. */
#ifndef FX_TENSOR_H
#define FX_TENSOR_H

#include "math/inline.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#define FX_PI 3.14159265358979323846

typedef struct {
    double v[3];
} vector;

typedef struct {
    double m[3][3];
} tensor;

static const tensor IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
static const tensor ZERO_TENSOR = {{{0}}};

/* One node's part of a nodal vector. */
FX_INLINE vector vector_at(const double *field, int dim, size_t node) {
    const double *at = field + node * (size_t)dim;
    return (vector){{at[0], at[1], dim == 3 ? at[2] : 0}};
}

FX_INLINE void vector_store(double *field, int dim, size_t node, vector a) {
    double *at = field + node * (size_t)dim;
    at[0] = a.v[0];
    at[1] = a.v[1];
    if (dim == 3)
        at[2] = a.v[2];
}

FX_INLINE vector vector_unit(int i) {
    return (vector){{i == 0, i == 1, i == 2}};
}

FX_INLINE vector vector_scale(double s, vector a) {
    return (vector){{s * a.v[0], s * a.v[1], s * a.v[2]}};
}

/* a + s b */
FX_INLINE vector vector_axpy(vector a, double s, vector b) {
    return (vector){{a.v[0] + s * b.v[0], a.v[1] + s * b.v[1], a.v[2] + s * b.v[2]}};
}

FX_INLINE vector vector_add(vector a, vector b) {
    return vector_axpy(a, 1, b);
}

FX_INLINE vector vector_sub(vector a, vector b) {
    return vector_axpy(a, -1, b);
}

FX_INLINE void vector_deposit(double *field, int dim, size_t node, vector a) {
    vector_store(field, dim, node, vector_add(vector_at(field, dim, node), a));
}

FX_INLINE double vector_dot(vector a, vector b) {
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

FX_INLINE double vector_norm(vector a) {
    return sqrt(vector_dot(a, a));
}

FX_INLINE vector vector_cross(vector a, vector b) {
    return (vector){{a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2],
                     a.v[0] * b.v[1] - a.v[1] * b.v[0]}};
}

FX_INLINE tensor tensor_load(const double *nine) {
    tensor A;
    memcpy(&A, nine, sizeof A);
    return A;
}

FX_INLINE void tensor_store(double *nine, tensor A) {
    memcpy(nine, &A, sizeof A);
}

/* For constant indices. Passed to a function, they would make a sanitizer keep A in memory. */
#define TENSOR_ROW(A, i) ((vector){{(A).m[i][0], (A).m[i][1], (A).m[i][2]}})
#define TENSOR_COLUMN(A, j) ((vector){{(A).m[0][j], (A).m[1][j], (A).m[2][j]}})

FX_INLINE vector tensor_row(tensor A, int i) {
    return TENSOR_ROW(A, i);
}

FX_INLINE vector tensor_column(tensor A, int j) {
    return TENSOR_COLUMN(A, j);
}

FX_INLINE tensor tensor_of_rows(vector a, vector b, vector c) {
    return (tensor){{{a.v[0], a.v[1], a.v[2]}, {b.v[0], b.v[1], b.v[2]}, {c.v[0], c.v[1], c.v[2]}}};
}

FX_INLINE tensor tensor_transpose(tensor A) {
    return tensor_of_rows(TENSOR_COLUMN(A, 0), TENSOR_COLUMN(A, 1), TENSOR_COLUMN(A, 2));
}

FX_INLINE tensor tensor_outer(vector a, vector b) {
    return tensor_of_rows(vector_scale(a.v[0], b), vector_scale(a.v[1], b),
                          vector_scale(a.v[2], b));
}

FX_INLINE tensor tensor_scale(double s, tensor A) {
    return tensor_of_rows(vector_scale(s, TENSOR_ROW(A, 0)), vector_scale(s, TENSOR_ROW(A, 1)),
                          vector_scale(s, TENSOR_ROW(A, 2)));
}

/* A + s B */
FX_INLINE tensor tensor_axpy(tensor A, double s, tensor B) {
    return tensor_of_rows(vector_axpy(TENSOR_ROW(A, 0), s, TENSOR_ROW(B, 0)),
                          vector_axpy(TENSOR_ROW(A, 1), s, TENSOR_ROW(B, 1)),
                          vector_axpy(TENSOR_ROW(A, 2), s, TENSOR_ROW(B, 2)));
}

FX_INLINE tensor tensor_add(tensor A, tensor B) {
    return tensor_axpy(A, 1, B);
}

FX_INLINE tensor tensor_sub(tensor A, tensor B) {
    return tensor_axpy(A, -1, B);
}

/* A + s I */
FX_INLINE tensor tensor_shift(tensor A, double s) {
    A.m[0][0] += s;
    A.m[1][1] += s;
    A.m[2][2] += s;
    return A;
}

FX_INLINE vector tensor_apply(tensor A, vector a) {
    return (vector){{vector_dot(TENSOR_ROW(A, 0), a), vector_dot(TENSOR_ROW(A, 1), a),
                     vector_dot(TENSOR_ROW(A, 2), a)}};
}

/* A^T a */
FX_INLINE vector tensor_tapply(tensor A, vector a) {
    return tensor_apply(tensor_transpose(A), a);
}

FX_INLINE tensor tensor_mul(tensor A, tensor B) {
    return tensor_of_rows(tensor_tapply(B, TENSOR_ROW(A, 0)), tensor_tapply(B, TENSOR_ROW(A, 1)),
                          tensor_tapply(B, TENSOR_ROW(A, 2)));
}

/* A^T B */
FX_INLINE tensor tensor_tmul(tensor A, tensor B) {
    return tensor_mul(tensor_transpose(A), B);
}

FX_INLINE tensor tensor_sym(tensor A) {
    return tensor_scale(0.5, tensor_add(A, tensor_transpose(A)));
}

FX_INLINE double tensor_trace(tensor A) {
    return A.m[0][0] + A.m[1][1] + A.m[2][2];
}

FX_INLINE double tensor_dot(tensor A, tensor B) {
    return vector_dot(TENSOR_ROW(A, 0), TENSOR_ROW(B, 0)) +
           vector_dot(TENSOR_ROW(A, 1), TENSOR_ROW(B, 1)) +
           vector_dot(TENSOR_ROW(A, 2), TENSOR_ROW(B, 2));
}

/* det(A) A^-T */
FX_INLINE tensor tensor_cofactor(tensor A) {
    const vector a = TENSOR_ROW(A, 0), b = TENSOR_ROW(A, 1), c = TENSOR_ROW(A, 2);
    return tensor_of_rows(vector_cross(b, c), vector_cross(c, a), vector_cross(a, b));
}

FX_INLINE double tensor_det(tensor A) {
    return vector_dot(TENSOR_ROW(A, 0), vector_cross(TENSOR_ROW(A, 1), TENSOR_ROW(A, 2)));
}

FX_INLINE tensor tensor_inverse(tensor A) {
    return tensor_scale(1 / tensor_det(A), tensor_transpose(tensor_cofactor(A)));
}

/* The axial vector of A - A^T. */
FX_INLINE vector tensor_curl(tensor A) {
    return (vector){{A.m[2][1] - A.m[1][2], A.m[0][2] - A.m[2][0], A.m[1][0] - A.m[0][1]}};
}

/* [w]x, which takes a to w x a. */
FX_INLINE tensor tensor_spin(vector w) {
    return (tensor){{{0, -w.v[2], w.v[1]}, {w.v[2], 0, -w.v[0]}, {-w.v[1], w.v[0], 0}}};
}

/* Green's strain, from H = F - I. */
FX_INLINE tensor tensor_green(tensor H) {
    return tensor_axpy(tensor_sym(H), 0.5, tensor_tmul(H, H));
}

#endif
