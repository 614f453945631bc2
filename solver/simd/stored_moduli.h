/* The variational scheme's tangent as its moduli at the Gauss points, along the reference axes.
 * Whatever the law, a product then costs less than a force. Only the SIMD back ends have it. */
#ifndef FX_SIMD_STORED_MODULI_H
#define FX_SIMD_STORED_MODULI_H

#include "scheme/scheme.h"

/* Products wait for memory, so the moduli are floats, in the back end's own order. A smoother reads
 * only the leading digits of their symmetric part; the trailing ones make up 11. */
typedef struct {
    const fx_discretisation *discrete;
    const struct fx_moduli_kernels *kernels;
    double unit; /* which keeps them within the range of floats */
    bool is_symmetric;
    float *leading, *skew;
    int16_t *trailing;
} fx_stored_moduli;

/* In each of those parts, for a point. Points are counted by whole batches of elements. */
static inline size_t fx_stored_entries(int dim) {
    return dim == 2 ? 10 : 45;
}

/* See fx_matrix_free. */
typedef struct fx_moduli_kernels {
    void (*store)(const fx_stored_moduli *moduli, const fx_kinematics *now, fx_coefficients by);
    void (*apply)(const fx_stored_moduli *moduli, bool is_precise, double s, const double *x,
                  double *y);
    void (*assemble_diagonal)(const fx_stored_moduli *moduli, const fx_matrix *K);
    void (*assemble_corners)(const fx_stored_moduli *moduli, const fx_matrix *K);
} fx_moduli_kernels;

#endif
