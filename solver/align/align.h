#ifndef FX_ALIGN_H
#define FX_ALIGN_H

#include "flexy/method.h"
#include "math/tensor.h"
#include "mesh/mesh.h"

extern const flexy_alignment fx_classical, fx_global, fx_local, fx_window, fx_hybrid, fx_by_element;

typedef void fx_extract(int dim, size_t count, const double *F, double *R,
                        const flexy_method *method);

/* A built-in extractor: its public descriptor, and what else the library may ask of it. */
typedef struct {
    flexy_extractor descriptor;
    bool is_polar;         /* it finds the polar rotation, to round-off */
    bool has_simd_kernels; /* the back ends hold it themselves */
} fx_extractor;

extern const fx_extractor fx_svd, fx_curl, fx_higham, fx_quaternion;

/* The nodes' displacement; and for a change of rotation, that of `du` times its scale. */
typedef struct {
    const fx_mesh *mesh;
    const double *u, *du;
    double du_scale;
} fx_nodal_motion;

/* A point's weight in its element's mean: its mass, but never 0, as a whole element's may be. */
static inline double fx_point_weight(const flexy_lattice *points, size_t point) {
    return fmax(points->mass[point], 1e-200);
}

/* How many tensors `blend` must hold below: an alignment that blends works in the last two thirds.
 */
static inline size_t fx_blend_room(const flexy_method *method, size_t points) {
    return method->alignment->blend ? 3 * points : points;
}

/* From each point's H = F - I: the blended F, and its rotation R by the given extractor. */
void fx_align(fx_nodal_motion nodes, const flexy_method *method, fx_extract *extract,
              const flexy_lattice *points, const tensor *H, tensor *blend, tensor *R);

/* The step of a central difference that balances truncation against a method's noise. */
static inline double fx_difference_step(double accuracy) {
    return cbrt(fmax(accuracy, 1e-16));
}

/* For an extractor whose R does not change as the polar rotation does: the change of R at F along
 * dF, by differences. */
tensor fx_differenced_turn(int dim, const flexy_method *method, tensor F, tensor R, tensor dF);

/* Turns each point's change of F into its change of R, given what fx_align found. */
void fx_align_variation(fx_nodal_motion nodes, const flexy_method *method, bool follows_polar,
                        const flexy_lattice *points, tensor *blend, const tensor *R,
                        tensor *change);

#endif
