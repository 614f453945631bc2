#include "scheme/stress.h"

#include "align/align.h"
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
    const flexy_moduli moduli = fx_pointwise_moduli(material);
    tensor stress;
    material->law->variation(&moduli, (const double *)&ZERO_TENSOR, (const double *)&IDENTITY,
                             (const double *)&strain, (const double *)&ZERO_TENSOR,
                             (double *)&stress);
    return tensor_mul(R, stress);
}

/* dH times the prestress, with the alignment's turn in place of the point's own. */
static tensor geometric_variation(const fx_discretisation *discrete, const fx_kinematics *now,
                                  size_t point, tensor dH, tensor dR) {
    if (!discrete->method.alignment->turns)
        return ZERO_TENSOR;
    const tensor R = now->R[point];
    const bool is_own = fx_turns_pointwise(&discrete->method) && discrete->follows_polar;
    return tensor_mul(is_own ? dH : tensor_add(dR, tensor_mul(R, tensor_sym(tensor_tmul(R, dH)))),
                      now->prestress[point]);
}

tensor fx_elastic_variation(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point, tensor dH, tensor dR) {
    const size_t m = fx_point_material(discrete, point);
    const fx_material *material = &discrete->materials[m];
    if (now->prestress)
        return geometric_variation(discrete, now, point, dH, dR);
    if (now->is_warped)
        return tensor_scale(now->young_factors[m], warped_variation(material, now->R[point], dH));
    const flexy_moduli moduli = fx_pointwise_moduli(material);
    tensor dP;
    material->law->variation(&moduli, (const double *)&now->H[point],
                             (const double *)&now->R[point], (const double *)&dH,
                             (const double *)&dR, (double *)&dP);
    dP = tensor_scale(now->young_factors[m], dP);
    return material->projected ? tensor_axpy(dP, now->tangent_pressure[point],
                                             material->projected->variation(now->H[point], dH, dR))
                               : dP;
}

/* Zero unless the point's rotation follows its own gradient. */
static tensor compliance_at(const fx_discretisation *discrete, const fx_kinematics *now,
                            size_t point) {
    if (!fx_turns_pointwise(&discrete->method))
        return ZERO_TENSOR;
    return rotation_compliance(discrete->mesh.dim, tensor_tmul(now->R[point], now->blend[point]));
}

static tensor turn_across_gap(const fx_discretisation *discrete, const fx_kinematics *now,
                              size_t point) {
    return rotation_variation(now->R[point], compliance_at(discrete, now, point), now->gap[point]);
}

static const fx_dilatation *projected_at(const fx_discretisation *discrete, size_t point) {
    return discrete->materials[fx_point_material(discrete, point)].projected;
}

/* A law's wrapper finds for itself how an extractor of the user's own turns, but theta has none. */
static tensor differenced_turn(const fx_discretisation *discrete, const fx_kinematics *now,
                               size_t point, tensor dH) {
    return fx_differenced_turn(discrete->mesh.dim, &discrete->method, now->blend[point],
                               now->R[point], dH);
}

tensor fx_pressure_direction(const fx_discretisation *discrete, const fx_kinematics *now,
                             size_t point) {
    return now->is_warped ? now->R[point]
                          : projected_at(discrete, point)->gradient(now->H[point], now->R[point]);
}

static double dilatation_change(const fx_discretisation *discrete, const fx_kinematics *now,
                                size_t point, tensor dH, tensor dR) {
    const bool turns = projected_at(discrete, point)->is_aligned && !now->is_warped;
    return tensor_dot(fx_pressure_direction(discrete, now, point), dH) +
           (turns ? tensor_dot(dR, tensor_shift(now->H[point], 1)) : 0);
}

tensor fx_dilatation_gradient(const fx_discretisation *discrete, const fx_kinematics *now,
                              size_t point) {
    tensor gradient = ZERO_TENSOR;
    for (int i = 0; i < discrete->mesh.dim; i++) {
        for (int j = 0; j < discrete->mesh.dim; j++) {
            const tensor dH = tensor_outer(vector_unit(i), vector_unit(j));
            gradient.m[i][j] = dilatation_change(discrete, now, point, dH,
                                                 differenced_turn(discrete, now, point, dH));
        }
    }
    return gradient;
}

double fx_point_dilatation(const fx_discretisation *discrete, const fx_kinematics *now,
                           const tensor *dR, size_t point) {
    if (now->prestress) /* a geometric stiffness is no material's */
        return 0;
    if (dR)
        return dilatation_change(discrete, now, point, now->gap ? now->gap[point] : ZERO_TENSOR,
                                 dR[point]);
    const double theta = projected_at(discrete, point)->value(now->H[point], now->R[point]);
    return now->gap ? theta + dilatation_change(discrete, now, point, now->gap[point],
                                                turn_across_gap(discrete, now, point))
                    : theta;
}

static tensor pointwise_stress(const fx_discretisation *discrete, const fx_kinematics *now,
                               const tensor *dR, size_t point) {
    if (dR)
        return fx_elastic_variation(discrete, now, point, now->gap ? now->gap[point] : ZERO_TENSOR,
                                    dR[point]);
    const size_t m = fx_point_material(discrete, point);
    const fx_material *material = &discrete->materials[m];
    const flexy_moduli moduli = fx_pointwise_moduli(material);
    tensor P;
    material->law->stress(&moduli, (const double *)&now->H[point], (const double *)&now->R[point],
                          (double *)&P);
    P = tensor_scale(now->young_factors[m], P);
    if (now->gap)
        P = tensor_add(P, fx_elastic_variation(discrete, now, point, now->gap[point],
                                               turn_across_gap(discrete, now, point)));
    if (!now->v)
        return P;
    const tensor F = viscous_frame(discrete, now, point);
    return tensor_axpy(P, material->damping,
                       tensor_mul(F, tensor_sym(tensor_tmul(F, now->rate[point]))));
}

tensor fx_point_stress(const fx_discretisation *discrete, const fx_kinematics *now,
                       const tensor *dR, size_t point) {
    const tensor P = pointwise_stress(discrete, now, dR, point);
    return now->pressure
               ? tensor_axpy(P, now->pressure[point], fx_pressure_direction(discrete, now, point))
               : P;
}

void fx_point_tangent(const fx_discretisation *discrete, const fx_kinematics *now, size_t point,
                      fx_coefficients by, tensor duals, tensor change[3][3]) {
    const int dim = discrete->mesh.dim;
    const tensor R = now->R[point];
    const bool follows = fx_turns_pointwise(&discrete->method);
    const bool differences = follows && now->pressure && !discrete->follows_polar;
    const tensor compliance = compliance_at(discrete, now, point);
    for (int k = 0; k < dim; k++) {
        for (int b = 0; b < dim; b++) {
            const tensor unit = tensor_outer(vector_unit(k), tensor_row(duals, b));
            const tensor dH = tensor_scale(by.displacement, unit);
            tensor dR = follows ? rotation_variation(R, compliance, dH) : ZERO_TENSOR;
            if (differences)
                dR = differenced_turn(discrete, now, point, dH);
            change[k][b] = fx_elastic_variation(discrete, now, point, dH, dR);
            if (now->v)
                change[k][b] = tensor_axpy(
                    change[k][b], discrete->materials[fx_point_material(discrete, point)].damping,
                    viscous_variation(discrete, now, point, dH, tensor_scale(by.velocity, unit)));
        }
    }
}
