/* Built against the headers beside it, this is a plug-in as that release's users compiled it. */
#include <flexy/plugin.h>

#include <math.h>

static void extract(int dim, size_t count, const double *F, double *R, const flexy_method *method) {
    (void)dim;
    for (size_t p = 0; p < count; p++, F += 9, R += 9) {
        const double angle = atan2(F[3] - F[1], F[0] + F[4]) + method->parameters[0];
        const double turn[9] = {cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1};
        for (int k = 0; k < 9; k++)
            R[k] = turn[k];
    }
}

static const flexy_parameter parameters[] = {{"offset", 0, -1, 1}, {0}};

static const flexy_extractor angle = {
    .name = "angle",
    .summary = "the polar angle, and an offset",
    .extract = extract,
    .traits = {.promises = FLEXY_PROPER | FLEXY_POLAR, .only_dim = 2, .parameters = parameters},
};

FLEXY_PLUGIN(.extractor = &angle);
