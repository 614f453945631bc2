/* The arithmetic of the fused force, counted from the formulas of simd/. A product and a sum are
 * one flop each, as are a division and a root; comparisons and what a compiler can share are not
 * counted. */
#include "model/model.h"

/* At each point. */
enum {
    GRADIENT = 45,                 /* H from the slopes */
    INVARIANTS = 39 + 16 + 18 + 9, /* B; j; cof B; i1, i2 and i3 */
    ROOT = 11 + 28,                /* the guess; one step */
    STRESS = 29 + 24,              /* the three coefficients; S */
    FLUX = 45 + 54                 /* S on the duals; F on that */
};

double flexy_force_flops(const flexy_model *model) {
    const fx_discretisation *discrete = &model->discrete;
    const flexy_method *method = &discrete->method;
    if (method->scheme->kernels->simd != FX_SIMD_ELEMENTS || discrete->mesh.dim != 3 ||
        !discrete->mesh.lattice || discrete->material_count > 1 ||
        discrete->materials->formula != FX_HOOKE || !fx_turns_pointwise(method) ||
        !discrete->has_simd_polar || discrete->materials->damping > 0 || fx_projects(method))
        return 0;
    /* Each component goes through six line maps each way, is gathered, and is added up. At degree 1
     * it goes by the 12 edges, which take 6 each on the way there, and 8 on the way back. */
    const double n = method->degree + 1;
    const double basis = 3 * (n == 2 ? 12 * (6 + 8) / 8.0 : 12 * (2 * n - 1) + 1 + 2 + 1);
    return (double)discrete->points.count * (basis + GRADIENT + INVARIANTS + ROOT + STRESS + FLUX);
}
