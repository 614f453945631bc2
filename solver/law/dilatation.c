#include "law/dilatation.h"

#include "law/law.h"
#include "math/rotation.h"

static double aligned_trace(tensor H, tensor R) {
    return tensor_dot(R, H) + tensor_trace(rotation_undone(R));
}

static tensor rotation(tensor H, tensor R) {
    (void)H;
    return R;
}

static tensor rotation_change(tensor H, tensor dH, tensor dR) {
    (void)H, (void)dH;
    return dR;
}

static double green_trace(tensor H, tensor R) {
    (void)R;
    return tensor_trace(H) + tensor_dot(H, H) / 2;
}

static tensor deformation(tensor H, tensor R) {
    (void)R;
    return tensor_shift(H, 1);
}

static tensor deformation_change(tensor H, tensor dH, tensor dR) {
    (void)H, (void)dR;
    return dH;
}

static double volume_change(tensor H, tensor R) {
    (void)R;
    return fx_dilation(H);
}

static tensor cofactor(tensor H, tensor R) {
    (void)R;
    return tensor_cofactor(tensor_shift(H, 1));
}

static tensor cofactor_change(tensor H, tensor dH, tensor dR) {
    (void)dR;
    return fx_cofactor_variation(tensor_shift(H, 1), dH);
}

static double log_volume(tensor H, tensor R) {
    (void)R;
    return log1p(fx_dilation(H));
}

static tensor dual(tensor H, tensor R) {
    return tensor_scale(1 / (1 + fx_dilation(H)), cofactor(H, R));
}

static tensor dual_change(tensor H, tensor dH, tensor dR) {
    (void)dR;
    const tensor G = dual(H, IDENTITY);
    return tensor_scale(-1, tensor_mul(G, tensor_tmul(dH, G)));
}

const fx_dilatation *fx_dilatation_of(const flexy_law *law) {
    static const fx_dilatation aligned = {aligned_trace, rotation, rotation_change, true},
                               green = {green_trace, deformation, deformation_change},
                               volume = {volume_change, cofactor, cofactor_change},
                               logarithm = {log_volume, dual, dual_change};
    static const struct {
        const fx_law *law;
        const fx_dilatation *theta;
    } terms[] = {{&fx_hooke, &aligned},
                 {&fx_stvk, &green},
                 {&fx_neo_hookean, &logarithm},
                 {&fx_fixed_corotated, &volume},
                 {&fx_stable_neo_hookean, &volume}};
    for (size_t k = 0; k < sizeof terms / sizeof *terms; k++)
        if (law == &terms[k].law->descriptor)
            return terms[k].theta;
    return NULL;
}
