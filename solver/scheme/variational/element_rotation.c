/* An element turns by w = (tr(S) I - S)^-1 (the sum of g_m x R^T du_m), where g_m is the mean
 * gradient of node m's shape function. So its block of the tangent has rank 3, or 1 in 2D. */
#include "scheme/variational/element_rotation.h"

#include "align/align.h"
#include "math/rotation.h"
#include "scheme/stress.h"
#include "scheme/variational/element.h"

typedef struct {
    tensor response[FX_MAX_ELEMENT_NODES]; /* row c is minus the force of a unit turn about c */
    vector gradient[FX_MAX_ELEMENT_NODES]; /* g_m, times the mass */
    double mass;
} turning;

static void add_point(const fx_discretisation *discrete, const fx_kinematics *now,
                      const fx_elements *all, size_t element, size_t q, turning *sum) {
    const size_t point = all->first_point[element] + all->point_offset[q];
    const double mass = fx_point_weight(&discrete->points, point);
    tensor duals, dP[3] = {{{{0}}}};
    const double volume = fx_element_duals(all, element, q, &duals);
    for (int c = all->dim == 2 ? 2 : 0; c < 3; c++)
        dP[c] = fx_elastic_variation(discrete, now, point, ZERO_TENSOR,
                                     tensor_mul(now->R[point], tensor_spin(vector_unit(c))));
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
    turning sum;
    FX_EACH_BLOCK(all, discrete) {
        for (size_t element = 0; element < all->total; element++) {
            memset(sum.response, 0, all->nodes * sizeof *sum.response);
            memset(sum.gradient, 0, all->nodes * sizeof *sum.gradient);
            sum.mass = 0;
            for (size_t q = 0; q < all->count; q++)
                add_point(discrete, now, all, element, q, &sum);
            const size_t first = all->first_point[element] + all->point_offset[0];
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
