#include "align/align.h"

#include "math/rotation.h"

/* The thesis's (6.84). Half the curl is the sine of the angle that is left, times the mean
 * stretch, so a sweep only approaches the rotation. */
static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    (void)dim;
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        tensor frame = tensor_load(R);
        for (int sweep = 0; sweep < method->sweeps; sweep++) {
            const vector curl = tensor_curl(tensor_tmul(frame, tensor_load(F)));
            frame = tensor_mul(frame, rotation_by(vector_scale(0.5, curl)));
        }
        tensor_store(R, frame);
    }
}

const fx_extractor fx_curl = {
    .descriptor =
        {
            .name = "curl",
            .summary = "the thesis's: the last frame, turned by half the curl of the displacement",
            .remembers = true,
            .extract = extract,
        },
};
