#include "linear/vectors.h"

#include "base/threads.h"
#include "math/array.h"

#include <lapacke.h>

typedef struct {
    size_t count, parts;
    fx_range_task *task;
    const void *context;
} ranges;

static void run_range(size_t part, const void *context) {
    const ranges *all = context;
    all->task(
        (fx_range){part, all->count * part / all->parts, all->count * (part + 1) / all->parts},
        all->context);
}

void fx_run_ranges(size_t count, size_t values, fx_range_task *task, const void *context) {
    const size_t parts = values < FX_THREADED_POINTS ? 1 : FX_PARTS;
    fx_run_tasks(parts, values, run_range, &(ranges){count, parts, task, context});
}

typedef struct {
    const double *a, *b;
    double *sum;
} dot_product;

static void dot_range(fx_range range, const void *context) {
    const dot_product *of = context;
    of->sum[range.part] =
        array_dot(range.end - range.first, of->a + range.first, of->b + range.first);
}

double fx_vector_dot(size_t count, const double *a, const double *b) {
    double sum[FX_PARTS] = {0};
    fx_run_ranges(count, count, dot_range, &(dot_product){a, b, sum});
    for (int part = 1; part < FX_PARTS; part++)
        sum[0] += sum[part];
    return sum[0];
}

typedef struct {
    double a, b;
    const double *x;
    double *y;
} combination;

static void update_range(fx_range range, const void *context) {
    const combination of = *(const combination *)context;
    if (of.a == 0 && of.b == 0)
        memset(of.y + range.first, 0, (range.end - range.first) * sizeof *of.y);
    else if (of.a == 0)
        array_scale(range.end - range.first, of.y + range.first, of.b);
    else if (of.b == 0)
        for (size_t i = range.first; i < range.end; i++)
            of.y[i] = of.a * of.x[i];
    else
        for (size_t i = range.first; i < range.end; i++)
            of.y[i] = of.a * of.x[i] + of.b * of.y[i];
}

void fx_vector_update(size_t count, double a, const double *x, double b, double *y) {
    fx_run_ranges(count, count, update_range, &(combination){a, b, x, y});
}

typedef struct {
    int seed;
    double *x;
} drawing;

static void draw_range(fx_range range, const void *context) {
    const drawing *of = context;
    lapack_int seed[] = {1, 2 + of->seed / 4096, 3 + of->seed % 4093, 5 + 2 * (int)range.part};
    LAPACKE_dlarnv_work(2, seed, (int)(range.end - range.first), of->x + range.first);
}

void fx_vector_random(size_t count, int seed, double *x) {
    fx_run_ranges(count, count, draw_range, &(drawing){seed, x});
}
