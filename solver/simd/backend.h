/* A back end is one build of the SIMD kernels, or the scalar code that is their oracle. */
#ifndef FX_SIMD_BACKEND_H
#define FX_SIMD_BACKEND_H

#include "align/align.h"
#include "math/profile.h"
#include "scheme/scheme.h"

/* A scheme's passes as a back end runs them: see flexy_scheme_kernels. */
typedef struct {
    void (*gradient)(const fx_discretisation *discrete, const double *field, tensor *gradient);
    void (*force)(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f);
    void (*tangent)(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    double *scratch, const fx_matrix *K);
    /* Gradient, alignment and force in one, which neither reads nor fills the tensors of `now`.
     * NULL where the method needs the three apart. */
    void (*fused_force)(const fx_discretisation *discrete, const fx_kinematics *now, double *f);
    fx_strain (*fused_strain)(const fx_discretisation *discrete,
                              const fx_kinematics *now); /* the same */
} fx_passes;

typedef struct {
    const char *name;
    fx_extract *polar;
    fx_passes variational, projected, nodal;
    fx_cholesky *cholesky;
    const struct fx_moduli_kernels *moduli; /* see stored_moduli.h */
    double (*burst)(size_t rounds);         /* see flexy_arithmetic_burst */
} fx_backend;

extern const fx_backend fx_avx512, fx_avx2, fx_baseline;

/* The fastest that the processor has, or the one that FLEXY_PATH names; NULL if it has not. */
const fx_backend *fx_current_backend(void);

/* What that was at the first call, or else the scalar one: for calls that belong to no state. */
const fx_backend *fx_default_backend(void);

/* The current one, with a message. */
flexy_status fx_choose_backend(const fx_backend **backend, flexy_error *error);

/* A back end's passes for a discretisation. Its scheme's own stand in for those that it lacks. */
fx_passes fx_passes_for(const fx_backend *backend, const fx_discretisation *discrete);

/* NULL for an extractor of the user's own, a copy of one of ours included. */
const fx_extractor *fx_built_in_extractor(const flexy_extractor *extractor);

/* Whether each point's stress follows from its own gradient, by formulas that the kernels hold. */
bool fx_can_fuse(const fx_discretisation *discrete);

#endif
