#include "scheme/stress.h"

#include "math/rotation.h"

/* Damping is D F E', which a spin does not feel. Unaligned, it is linear like the rest. */
static tensor viscous_frame(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point) {
    return discrete->method.alignment->turns ? tensor_shift(now->H[point], 1) : IDENTITY;
}

static tensor viscous_variation(const fx_discretisation *discrete, const fx_kinematics *now,
                                size_t point, tensor dH, tensor dRate) {
    const tensor F = viscous_frame(discrete, now, point), rate = now->rate[point];
    const tensor dF = discrete->method.alignment->turns ? dH : ZERO_TENSOR;
    const tensor dE = tensor_sym(tensor_add(tensor_tmul(dF, rate), tensor_tmul(F, dRate)));
    return tensor_add(tensor_mul(dF, tensor_sym(tensor_tmul(F, rate))), tensor_mul(F, dE));
}

/* R K R^T, where K is the law's stiffness at rest. */
static tensor warped_variation(const fx_material *material, tensor R, tensor dH) {
    const tensor strain = tensor_sym(tensor_tmul(R, dH));
    tensor stress;
    material->law->variation(&material->moduli, (const double *)&ZERO_TENSOR,
                             (const double *)&IDENTITY, (const double *)&strain,
                             (const double *)&ZERO_TENSOR, (double *)&stress);
    return tensor_mul(R, stress);
}

tensor fx_elastic_variation(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point, tensor dH, tensor dR) {
    const size_t m = fx_point_material(discrete, point);
    const fx_material *material = &discrete->materials[m];
    if (now->prestress) /* dH times it, with the alignment's turn in place of the point's own */
        return discrete->method.alignment->turns
                   ? tensor_mul(tensor_add(dR, tensor_sym(dH)), now->prestress[point])
                   : ZERO_TENSOR;
    if (now->is_warped)
        return tensor_scale(now->young_factors[m], warped_variation(material, now->R[point], dH));
    tensor dP;
    material->law->variation(&material->moduli, (const double *)&now->H[point],
                             (const double *)&now->R[point], (const double *)&dH,
                             (const double *)&dR, (double *)&dP);
    return tensor_scale(now->young_factors[m], dP);
}

/* Zero unless the point's rotation follows its own gradient. */
static tensor compliance_at(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point) {
    if (!fx_turns_pointwise(&discrete->method))
        return ZERO_TENSOR;
    return rotation_compliance(discrete->mesh.dim, tensor_tmul(now->R[point], now->blend[point]));
}

static tensor extrapolation(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point) {
    const tensor dH = now->gap[point];
    const tensor dR = rotation_variation(now->R[point], compliance_at(discrete, now, point), dH);
    return fx_elastic_variation(discrete, now, point, dH, dR);
}

tensor fx_point_stress(const fx_discretisation *discrete, const fx_kinematics *now,
                       const tensor *dR, size_t point) {
    if (dR)
        return fx_elastic_variation(discrete, now, point, now->gap ? now->gap[point] : ZERO_TENSOR,
                                    dR[point]);
    const size_t m = fx_point_material(discrete, point);
    const fx_material *material = &discrete->materials[m];
    tensor P;
    material->law->stress(&material->moduli, (const double *)&now->H[point],
                          (const double *)&now->R[point], (double *)&P);
    P = tensor_scale(now->young_factors[m], P);
    if (now->gap)
        P = tensor_add(P, extrapolation(discrete, now, point));
    if (!now->v)
        return P;
    const tensor F = viscous_frame(discrete, now, point);
    return tensor_axpy(P, material->damping,
                       tensor_mul(F, tensor_sym(tensor_tmul(F, now->rate[point]))));
}

void fx_point_tangent(const fx_discretisation *discrete, const fx_kinematics *now, size_t point,
                      fx_coefficients by, tensor duals, tensor change[3][3]) {
    const int dim = discrete->mesh.dim;
    const tensor R = now->R[point];
    const bool follows = fx_turns_pointwise(&discrete->method);
    const tensor compliance = compliance_at(discrete, now, point);
    for (int k = 0; k < dim; k++) {
        for (int b = 0; b < dim; b++) {
            const tensor unit = tensor_outer(vector_unit(k), tensor_row(duals, b));
            const tensor dH = tensor_scale(by.displacement, unit);
            const tensor dR = follows ? rotation_variation(R, compliance, dH) : ZERO_TENSOR;
            change[k][b] = fx_elastic_variation(discrete, now, point, dH, dR);
            if (now->v)
                change[k][b] = tensor_axpy(
                    change[k][b], discrete->materials[fx_point_material(discrete, point)].damping,
                    viscous_variation(discrete, now, point, dH, tensor_scale(by.velocity, unit)));
        }
    }
}
