/* An element turns by w = (tr(S) I - S)^-1 (the sum of g_m x R^T du_m), where g_m is the mean
 * gradient of node m's shape function. So its block of the tangent has rank 3, or 1 in 2D. */
#include "scheme/variational/element_rotation.h"

#include "align/align.h"
#include "math/rotation.h"
#include "scheme/stress.h"
#include "scheme/variational/projection.h"
#include "scheme/variational/volumetric.h"

typedef struct {
    tensor response[FX_MAX_ELEMENT_NODES]; /* row c is minus the force of a unit turn about c */
    vector gradient[FX_MAX_ELEMENT_NODES]; /* g_m, times the mass */
    double mass;
    double pressure[3][FX_MAX_ELEMENT_NODES]; /* a projected one's change with each unit turn */
} turning;

static tensor unit_turn(const fx_kinematics *now, size_t point, int axis) {
    return tensor_mul(now->R[point], tensor_spin(vector_unit(axis)));
}

/* Only hooke takes this alignment, and its theta changes by dR : F. */
static void find_pressures(const fx_discretisation *discrete, const fx_kinematics *now,
                           const fx_elements *all, size_t element, turning *sum) {
    const double lambda = fx_projected_lambda(discrete, now, all->material);
    for (int c = all->dim == 2 ? 2 : 0; c < 3; c++) {
        for (size_t q = 0; q < all->count; q++) {
            const size_t point = fx_element_point(all, element, q);
            sum->pressure[c][q] =
                lambda * tensor_dot(unit_turn(now, point, c), tensor_shift(now->H[point], 1));
        }
        fx_project_in_element(discrete, all, element, sum->pressure[c]);
    }
}

static void add_point(const fx_discretisation *discrete, const fx_kinematics *now,
                      const fx_elements *all, size_t element, size_t q, turning *sum) {
    const size_t point = fx_element_point(all, element, q);
    const double mass = fx_point_weight(&discrete->points, point);
    tensor duals, dP[3] = {{{{0}}}};
    const double volume = fx_element_duals(all, element, q, &duals);
    for (int c = all->dim == 2 ? 2 : 0; c < 3; c++)
        dP[c] = tensor_axpy(
            fx_elastic_variation(discrete, now, point, ZERO_TENSOR, unit_turn(now, point, c)),
            sum->pressure[c][q], now->R[point]);
    for (size_t n = 0; n < all->nodes; n++) {
        vector slope = {{0}};
        for (int a = 0; a < all->dim; a++)
            slope = vector_axpy(slope, fx_element_slope(all, q, a)[n], tensor_row(duals, a));
        sum->gradient[n] = vector_axpy(sum->gradient[n], mass, slope);
        sum->response[n] =
            tensor_axpy(sum->response[n], volume,
                        tensor_of_rows(tensor_apply(dP[0], slope), tensor_apply(dP[1], slope),
                                       tensor_apply(dP[2], slope)));
    }
    sum->mass += mass;
}

void fx_add_element_rotations(const fx_discretisation *discrete, const fx_kinematics *now,
                              double by, const fx_matrix *K) {
    turning sum = {0};
    FX_EACH_BLOCK(all, discrete) {
        for (size_t element = 0; element < all->total; element++) {
            memset(sum.response, 0, all->nodes * sizeof *sum.response);
            memset(sum.gradient, 0, all->nodes * sizeof *sum.gradient);
            sum.mass = 0;
            if (now->pressure && !now->prestress)
                find_pressures(discrete, now, all, element, &sum);
            for (size_t q = 0; q < all->count; q++)
                add_point(discrete, now, all, element, q, &sum);
            const size_t first = fx_element_point(all, element, 0);
            const tensor R = now->R[first];
            const tensor compliance =
                rotation_compliance(all->dim, tensor_tmul(R, now->blend[first]));
            for (size_t m = 0; m < all->nodes; m++) {
                const tensor cross = tensor_spin(vector_scale(by / sum.mass, sum.gradient[m]));
                const tensor turn = tensor_mul(compliance, tensor_mul(cross, tensor_transpose(R)));
                for (size_t n = 0; n < all->nodes; n++)
                    fx_matrix_add_tensor(K, fx_block_node(all->block, element, n),
                                         fx_block_node(all->block, element, m),
                                         tensor_tmul(sum.response[n], turn));
            }
        }
    }
}
