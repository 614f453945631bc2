#include "law/sheet.h"

enum { MOST_ITERATIONS = 60 };

fx_sheet fx_sheet_at(const flexy_law *law, const flexy_moduli *reduced, tensor H, tensor R) {
    const double mu = reduced->mu;
    const flexy_moduli solid = {3, 2 * mu * reduced->lambda / (2 * mu - reduced->lambda), mu};
    const tensor across = tensor_outer(vector_unit(2), vector_unit(2)), none = ZERO_TENSOR;
    fx_sheet sheet = {1};
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        tensor dP;
        law->stress(&solid, (const double *)&H, (const double *)&R, (double *)&sheet.P);
        law->variation(&solid, (const double *)&H, (const double *)&R, (const double *)&across,
                       (const double *)&none, (double *)&dP);
        const double change = -sheet.P.m[2][2] / dP.m[2][2];
        if (!(fabs(change) > 1e-14 * fabs(H.m[2][2])) || sheet.thickness <= FX_THINNEST)
            break;
        H.m[2][2] += fmin(fmax(change, -sheet.thickness / 2), sheet.thickness);
        sheet.thickness = fmax(1 + H.m[2][2], FX_THINNEST);
    }
    return sheet;
}
