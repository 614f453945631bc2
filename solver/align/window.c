/* The mass-weighted mean of F over the part of the box within delta of each point (B.23, B.27).
 *
 * A point stands for the slab that reaches halfway to its neighbours, and counts by the share of
 * it that the window covers, so the mean is continuous in delta. The window is a product of
 * intervals: it is summed an axis at a time, from running sums, at a cost free of delta. */
#include "align/align.h"

#include "math/array.h"

/* Mass times F, then mass. */
enum { MASS = 9, VALUES = 10 };

/* One line of the lattice. Slabs are numbered on past a periodic seam. */
typedef struct {
    int count;
    bool periodic;
    const double *coordinate;
    double delta;
    size_t stride;
    double (*sum)[VALUES]; /* of the points before each, and of all */
} line;

static int laps(const line *along, int slab) {
    return slab < 0 ? -1 : slab >= along->count;
}

static double lower_edge(const line *along, int slab) {
    const int lap = laps(along, slab), k = slab - lap * along->count;
    return lap + (k == 0 ? 0 : (along->coordinate[k - 1] + along->coordinate[k]) / 2);
}

/* total += weight times the sum over the slabs from `first` up to but not including `end` */
static void add_slabs(const line *along, int first, int end, double weight, double *total) {
    const int first_lap = laps(along, first), end_lap = laps(along, end);
    const double *low = along->sum[first - first_lap * along->count];
    const double *high = along->sum[end - end_lap * along->count], *all = along->sum[along->count];
    for (int c = 0; c < VALUES; c++)
        total[c] += weight * (high[c] - low[c] + (end_lap - first_lap) * all[c]);
}

static void add_covered(const line *along, int slab, double centre, double *total) {
    const double low = lower_edge(along, slab) - centre,
                 high = lower_edge(along, slab + 1) - centre;
    const double covered = fmin(high, along->delta) - fmax(low, -along->delta);
    add_slabs(along, slab, slab + 1, covered / (high - low), total);
}

static void sum_windows(const line *along, double *F, double *mass) {
    memset(along->sum[0], 0, sizeof *along->sum);
    for (size_t k = 0; k < (size_t)along->count; k++) {
        memcpy(along->sum[k + 1], F + 9 * k * along->stride, sizeof(tensor));
        along->sum[k + 1][MASS] = mass[k * along->stride];
        array_axpy(VALUES, along->sum[k + 1], 1, along->sum[k]);
    }
    const int last_slab = (along->periodic ? 2 : 1) * along->count - 1 - along->periodic;
    int first = along->periodic ? -along->count : 0, last = 0;
    for (int k = 0; k < along->count; k++) {
        const double centre = along->coordinate[k];
        while (first < k && lower_edge(along, first + 1) - centre <= -along->delta)
            first++;
        while (last < last_slab && lower_edge(along, last + 1) - centre < along->delta)
            last++;
        double total[VALUES] = {0};
        if (first == last) { /* the share would cancel in the mean, and may underflow */
            add_slabs(along, k, k + 1, 1, total);
        } else {
            add_covered(along, first, centre, total);
            add_slabs(along, first + 1, last, 1, total);
            add_covered(along, last, centre, total);
        }
        memcpy(F + 9 * (size_t)k * along->stride, total, sizeof(tensor));
        mass[(size_t)k * along->stride] = total[MASS];
    }
}

static void mean_over_windows(const flexy_lattice *points, double *F, const flexy_method *method) {
    double *mass = memcpy(points->spare, points->mass, points->count * sizeof *mass);
    for (size_t p = 0; p < points->count; p++)
        array_scale(9, F + 9 * p, mass[p]);
    line along = {.stride = 1, .sum = (double(*)[VALUES])(mass + points->count)};
    for (int a = 0; a < 3; a++) {
        along.count = points->shape[a];
        along.periodic = points->periodic[a];
        along.coordinate = points->coordinate[a];
        along.delta = along.periodic ? fmin(method->delta, 0.5) : method->delta;
        const size_t layer = along.stride * (size_t)along.count;
        for (size_t start = 0; along.count > 1 && start < points->count; start += layer)
            for (size_t p = start; p < start + along.stride; p++)
                sum_windows(&along, F + 9 * p, mass + p);
        along.stride = layer;
    }
    for (size_t p = 0; p < points->count; p++)
        array_scale(9, F + 9 * p, mass[p] > 0 ? 1 / mass[p] : 0);
}

const flexy_alignment fx_window = {
    .name = "window",
    .summary = "the rotation of the mean deformation gradient within delta: Smith and Paddon's",
    .turns = true,
    .blend = mean_over_windows,
};
