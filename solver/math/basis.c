#include "math/basis.h"

#include "math/tensor.h"

#include <gsl/gsl_sf_legendre.h>

/* From the cosine guesses below, Newton reaches round-off in five. */
enum { ROOT_ITERATIONS = 8 };

/* (1 - x^2) P_n'(x), whose roots are Lobatto's points and whose slope is -n (n+1) P_n. */
static double lobatto_polynomial(int n, double x) {
    return n * (gsl_sf_legendre_Pl(n - 1, x) - x * gsl_sf_legendre_Pl(n, x));
}

void fx_gauss_points(int count, double *point, double *weight) {
    for (int i = 0; i < count; i++) {
        double x = -cos(FX_PI * (i + 0.75) / (count + 0.5)), slope = 1;
        for (int iteration = 0; iteration < ROOT_ITERATIONS; iteration++) {
            slope = lobatto_polynomial(count, x) / (1 - x * x);
            x -= gsl_sf_legendre_Pl(count, x) / slope;
        }
        point[i] = (1 + x) / 2;
        weight[i] = 1 / ((1 - x * x) * slope * slope);
    }
}

fx_rule fx_gauss(int count) {
    fx_rule rule = {.count = count};
    fx_gauss_points(count, rule.point, rule.weight);
    return rule;
}

fx_rule fx_lobatto(int count) {
    const int n = count - 1;
    fx_rule rule = {.count = count};
    for (int i = 0; i <= n; i++) {
        double x = -cos(FX_PI * i / n);
        for (int iteration = 0; iteration < ROOT_ITERATIONS; iteration++)
            x += lobatto_polynomial(n, x) / (n * (n + 1) * gsl_sf_legendre_Pl(n, x));
        const double P = gsl_sf_legendre_Pl(n, x);
        rule.point[i] = (1 + x) / 2;
        rule.weight[i] = 1 / (n * (n + 1) * P * P);
    }
    return rule;
}

void fx_lagrange(const fx_rule *nodes, double x, double *value, double *slope) {
    for (int i = 0; i < nodes->count; i++) {
        value[i] = 1;
        slope[i] = 0;
        for (int j = 0; j < nodes->count; j++) {
            if (j == i)
                continue;
            const double span = nodes->point[i] - nodes->point[j];
            const double factor = (x - nodes->point[j]) / span;
            slope[i] = slope[i] * factor + value[i] / span;
            value[i] *= factor;
        }
    }
}
