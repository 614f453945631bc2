#ifndef FX_ARRAY_H
#define FX_ARRAY_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The largest size of any entry; NaN if any is, which fmax would hide. Without their signs, doubles
 * are in the order of their bits, and NaN comes last. */
static inline double array_largest(size_t count, const double *a) {
    uint64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &a[i], sizeof bits);
        bits &= UINT64_MAX >> 1;
        most = bits > most ? bits : most;
    }
    double largest;
    memcpy(&largest, &most, sizeof largest);
    return largest;
}

/* Where that entry is, among entries that are all finite. */
static inline size_t array_largest_at(size_t count, const double *a) {
    size_t at = 0;
    for (size_t i = 1; i < count; i++)
        at = fabs(a[i]) > fabs(a[at]) ? i : at;
    return at;
}

/* a += s b */
static inline void array_axpy(size_t count, double *a, double s, const double *b) {
    for (size_t i = 0; i < count; i++)
        a[i] += s * b[i];
}

static inline void array_scale(size_t count, double *a, double s) {
    for (size_t i = 0; i < count; i++)
        a[i] *= s;
}

/* Four sums side by side, which need not wait for each other. */
static inline double array_dot(size_t count, const double *a, const double *b) {
    double sum[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t k = 0; k < 4; k++)
            sum[k] += a[i + k] * b[i + k];
    for (; i < count; i++)
        sum[0] += a[i] * b[i];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* Makes the vector that follows `known` orthonormal ones orthonormal to them, by Gram and Schmidt.
 * `parts` receives its part along each, and then the length of what was left. */
static inline void array_orthonormalise(size_t count, size_t known, double *basis, double *parts) {
    double *next = basis + known * count;
    for (size_t i = 0; i < known; i++) {
        parts[i] = array_dot(count, basis + i * count, next);
        array_axpy(count, next, -parts[i], basis + i * count);
    }
    parts[known] = sqrt(array_dot(count, next, next));
    if (parts[known] > 0)
        array_scale(count, next, 1 / parts[known]);
}

#endif
