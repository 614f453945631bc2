/* A path is one build of the vector kernels, or the scalar code that is their oracle. */
#ifndef FX_PATH_H
#define FX_PATH_H

#include "law/law.h"
#include "math/profile.h"
#include "scheme/scheme.h"

/* A scheme's passes as a path runs them: see flexy_scheme_kernels. */
typedef struct {
    void (*gradient)(const fx_medium *medium, const double *field, tensor *gradient);
    void (*force)(const fx_medium *medium, const fx_kinematics *now, const tensor *dR, double *f);
    void (*tangent)(const fx_medium *medium, const fx_kinematics *now, fx_shares shares,
                    double *scratch, fx_matrix *K);
    /* Gradient, alignment and force in one, which neither reads nor fills the tensors of `now`.
     * NULL where the medium needs the three apart. */
    void (*fused_force)(const fx_medium *medium, const fx_kinematics *now, double *f);
    fx_strain (*fused_strain)(const fx_medium *medium, const fx_kinematics *now); /* the same */
} fx_passes;

typedef struct {
    const char *name;
    void (*polar)(int dim, size_t count, const double *F, double *R);
    fx_passes variational, nodal;
    fx_cholesky *cholesky;
    double (*burst)(size_t rounds); /* see flexy_arithmetic_burst */
} fx_path;

extern const fx_path fx_avx512, fx_avx2, fx_baseline;

/* The fastest that the processor has, or the one that FLEXY_PATH names; NULL if it has not. */
const fx_path *fx_current_path(void);

/* The same, with a message. */
flexy_status fx_choose_path(const fx_path **path, flexy_error *error);

/* A path's passes for a medium. Its scheme's own stand in for those that the path lacks. */
fx_passes fx_passes_for(const fx_path *path, const fx_medium *medium);

/* The laws that the kernels hold themselves. They call any other through its descriptor. */
typedef enum { FX_OTHER_LAW, FX_HOOKE, FX_STVK } fx_law_kind;

static inline fx_law_kind fx_known_law(const flexy_law *law) {
    return law == &fx_hooke ? FX_HOOKE : law == &fx_stvk ? FX_STVK : FX_OTHER_LAW;
}

/* Whether each point's stress follows from its own gradient, by formulas that the kernels hold. */
bool fx_can_fuse(const flexy_method *method, const flexy_law *law);

#endif
