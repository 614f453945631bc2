/* Makes a scheme of a user's force routine. */
#ifndef FX_ROUTINE_H
#define FX_ROUTINE_H

#include "scheme/scheme.h"

#include <stdatomic.h>

typedef struct {
    flexy_scheme scheme; /* first, so that the discretisation's pointer to it leads here */
    struct flexy_scheme_kernels kernels;
    flexy_mesh mesh;
    atomic_flag has_answered;
} fx_routine;

extern const struct flexy_scheme_kernels fx_routine_kernels;

static inline const struct flexy_scheme_kernels *fx_kernels_of(const flexy_scheme *scheme) {
    return scheme->kernels ? scheme->kernels : &fx_routine_kernels;
}

/* Refuses what a routine cannot take, and chooses the law by which its stress is probed. */
flexy_status fx_routine_resolve(flexy_problem *problem, flexy_error *error);

/* Fills the routine from the discretisation's scheme, grid and moduli, and puts it in the scheme's
 * place.
 */
void fx_routine_adopt(fx_routine *routine, fx_discretisation *discrete);

#endif
