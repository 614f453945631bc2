/* The arithmetic of the fused force, counted from the formulas of simd/. A product and a sum are
 * one flop each, as are a division and a root; comparisons and what a compiler can share are not
 * counted. */
#include "model/model.h"

/* At each point. */
enum {
    GRADIENT = 45 + 2 * 3,        /* H from the slopes; F, in each of two loops */
    INVARIANTS = 27 + 2 * 17 + 5, /* cof F; a and b; J */
    ROOT = 4 + 19 + 9,            /* the guess; one step; the scale and its soundness */
    ROTATION = 18 + 27 + 18 + 9,  /* t F + cof F; its cofactor; the sum with F; scaling */
    STRESS = 21 + 23 + 36,        /* R^T - I; the two coefficients; P */
    FLUX = 45
};

double flexy_force_flops(const flexy_model *model) {
    const fx_discretisation *discrete = &model->discrete;
    const flexy_method *method = &discrete->method;
    if (method->scheme->kernels->simd != FX_SIMD_ELEMENTS || discrete->mesh.dim != 3 ||
        !discrete->mesh.lattice || discrete->material_count > 1 ||
        discrete->materials->formula != FX_HOOKE || !fx_turns_pointwise(method) ||
        !discrete->has_simd_polar || discrete->materials->damping > 0)
        return 0;
    /* Each component goes through six line maps each way, is gathered, and is added up. At degree 1
     * an interpolation takes 5 for two values, and a derivative 2. */
    const double n = method->degree + 1, maps = n == 2 ? 6 * 2.5 + 6 * 1 : 12 * (2 * n - 1);
    const double basis = 3 * (maps + 1 + 2 + 1);
    return (double)discrete->points.count *
           (basis + GRADIENT + INVARIANTS + ROOT + ROTATION + STRESS + FLUX);
}
