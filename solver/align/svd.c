#include "align/align.h"

#include "math/array.h"

#include <lapacke.h>

static tensor svd_rotation(int dim, tensor F) {
    const tensor failed = tensor_scale(NAN, IDENTITY);
    if (!isfinite(array_largest(9, (const double *)&F)))
        return failed;
    /* Read by columns, F is F^T = V S U^T. So the two factors come back as V^T and U. */
    tensor U = IDENTITY, Vt = IDENTITY;
    double stretch[3], work[64];
    if (LAPACKE_dgesvd_work(LAPACK_COL_MAJOR, 'A', 'A', dim, dim, (double *)&F, 3, stretch,
                            (double *)&Vt, 3, (double *)&U, 3, work, 64) != 0)
        return failed;
    /* A reflection is mended where it costs least: along the smallest stretch. */
    if (tensor_det(U) * tensor_det(Vt) < 0)
        array_scale(3, Vt.m[dim - 1], -1);
    return tensor_mul(U, Vt);
}

static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    (void)method;
    for (size_t p = 0; p < count; p++)
        tensor_store(R + 9 * p, svd_rotation(dim, tensor_load(F + 9 * p)));
}

const fx_extractor fx_svd = {
    .descriptor =
        {
            .name = "svd",
            .summary = "LAPACK's singular value decomposition: the oracle",
            .extract = extract,
        },
    .is_polar = true,
};
