/* A pass over the elements or the nodes, shared among threads. */
#ifndef FX_SIMD_PASS_H
#define FX_SIMD_PASS_H

#include "base/threads.h"
#include "math/lanes.h"
#include "scheme/variational/element.h"
#include "simd/simd.h"

/* What a pass over the mesh is given. Each reads the members that it needs. */
typedef struct {
    const fx_discretisation *discrete;
    const fx_kinematics *now;
    const double *field;
    const tensor *dR;
    fx_coefficients by;
    tensor *gradient;
    double *f;
    const fx_matrix *K;
    const fx_elements *all; /* the block in hand */
} pass;

/* Works on the elements, or the nodes, from `first` up to but not including `end`. */
typedef void pass_kernel(const pass *job, size_t first, size_t end);

typedef struct {
    const pass *job;
    pass_kernel *kernel;
    size_t total, length, colour, colours;
} runs;

static void do_run(size_t index, const void *context) {
    const runs *all = context;
    const size_t first = (index * all->colours + all->colour) * all->length;
    all->kernel(all->job, first, least_of(first + all->length, all->total));
}

/* Items that are more than `reach` apart write to no place in common. They are cut into runs at
 * least that long; the even runs are done first, and then the odd. So each sum has one order,
 * however many threads there are. */
static void share_out(const pass *job, pass_kernel *kernel, size_t total, size_t reach) {
    enum { SHORTEST_RUN = 128 };
    const size_t length = lanes_size(reach > SHORTEST_RUN ? reach : SHORTEST_RUN, 1);
    if (total <= length) {
        kernel(job, 0, total);
        return;
    }
    const size_t count = (total + length - 1) / length, colours = reach > 0 ? 2 : 1;
    /* A method of the user's own is called from one thread; and periodic images share their rows.
     */
    const bool is_serial = job->discrete->method.state || (job->K && job->discrete->mesh.master);
    const size_t points = is_serial ? 0 : job->discrete->points.count;
    for (size_t colour = 0; colour < colours; colour++)
        fx_run_tasks((count + colours - 1 - colour) / colours, points, do_run,
                     &(runs){job, kernel, total, length, colour, colours});
}

#endif
