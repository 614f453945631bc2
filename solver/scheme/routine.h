/* Makes a scheme of a user's force routine. */
#ifndef FX_ROUTINE_H
#define FX_ROUTINE_H

#include "scheme/colouring.h"
#include "scheme/scheme.h"

#include <stdatomic.h>

typedef struct {
    flexy_scheme scheme; /* first, so that the discretisation's pointer to it leads here */
    struct flexy_scheme_kernels kernels;
    flexy_mesh mesh;
    fx_colouring colouring;
    double *zeros; /* as factors on the materials' moduli, they leave the viscous force alone */
    atomic_flag has_answered;
} fx_routine;

/* Of any scheme, built in or not. */
const struct flexy_scheme_kernels *fx_kernels_of(const flexy_scheme *scheme);

/* Refuses what a routine cannot take, and chooses the law by which its stress is probed. */
flexy_status fx_routine_resolve(flexy_problem *problem, flexy_error *error);

/* Fills the routine from the discretisation's scheme, mesh and materials, and puts it in the
 * scheme's place.
 */
void fx_routine_adopt(fx_routine *routine, fx_discretisation *discrete);

#endif
