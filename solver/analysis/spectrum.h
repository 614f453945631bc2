/* The eigenvalues of K x = mu L x that are negative, and the next few. x L x is the integral of the
 * squared gradient, so mu is about the further compression that would make x buckle: the modes that
 * are about to buckle come first, in any units, and however the body has turned. */
#ifndef FX_SPECTRUM_H
#define FX_SPECTRUM_H

#include "linear/gmres.h"
#include "model/state.h"

#include <complex.h>

enum { FX_MOST_NEGATIVE = 32, FX_POSITIVE_VALUES = 4 };
enum { FX_MOST_VALUES = FX_MOST_NEGATIVE + FX_POSITIVE_VALUES };

/* In the order of their real parts. */
typedef struct {
    int count, negative;
    double complex value[FX_MOST_VALUES];
} fx_eigenvalues;

/* Round-off may split a repeated eigenvalue of an unsymmetric tangent into a complex pair. */
static inline bool fx_is_nearly_real(double complex value) {
    return fabs(cimag(value)) <= 0.1 * cabs(value);
}

/* The size of the one that is nearest to zero, with the sign of its real part. */
double fx_least_eigenvalue(const fx_eigenvalues *all);

typedef struct {
    const fx_mesh *mesh;
    fx_linear_map *solve; /* with K */
    void *context;
    struct fx_link *links;
    size_t link_count;
    int size, kept, seed;
    double *V, *LV, *TV; /* a basis that is orthonormal in L, and T = K^-1 L */
    double *vectors;     /* the last search's, from which the next starts */
    double *H, *Z, *work;
} fx_spectrum;

/* Check the pool after. */
fx_spectrum fx_spectrum_make(fx_pool *pool, const flexy_model *model, fx_linear_map *solve,
                             void *context);

typedef enum { FX_FOUND, FX_TOO_MANY_NEGATIVE, FX_NOT_FOUND } fx_search_result;

/* `is_indefinite` says that one is known to be negative. `mode` receives the vector of the one that
 * is nearest to zero, of unit length in L. */
fx_search_result fx_find_eigenvalues(fx_spectrum *spectrum, bool is_symmetric, bool is_indefinite,
                                     fx_eigenvalues *found, double *mode);

#endif
