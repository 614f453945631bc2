#include "analysis/step_memory.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

void *fx_step_memory_new(size_t size) {
    fx_step_memory *memory = calloc(1, sizeof *memory + 6 * size * sizeof(double));
    if (!memory)
        return NULL;
    double *space = memory->space;
    memory->accepted = (fx_step_record){.slope = space, .history = space + size};
    memory->tried = (fx_step_record){.slope = space + 2 * size, .history = space + 3 * size};
    memory->next = space + 4 * size;
    memory->spare = space + 5 * size;
    return memory;
}

int fx_step_memory_reset(void *memory, size_t size) {
    (void)size;
    fx_step_memory *kept = memory;
    kept->accepted.length = kept->tried.length = 0;
    return GSL_SUCCESS;
}

int fx_step_resume(fx_step_memory *memory, double t, const double *y, fx_motion *motion) {
    const fx_step_record last = memory->tried;
    if (fabs(t - last.time) < last.length / 2) {
        memory->tried = memory->accepted;
        memory->accepted = last;
    }
    memory->tried.length = 0;
    /* Remembered frames have moved since the slope was found. */
    if (memory->accepted.length > 0 && !motion->state->frames)
        return GSL_SUCCESS;
    return fx_motion_slope(t, y, memory->accepted.slope, motion);
}

int fx_step_record_end(fx_step_memory *memory, size_t size, double t, double h, const double *y,
                       fx_motion *motion) {
    const int code = fx_motion_slope(t + h, memory->next, memory->tried.slope, motion);
    for (size_t i = size - FX_POWERS; i < size; i++)
        memory->next[i] = y[i] + h * (memory->accepted.slope[i] + memory->tried.slope[i]) / 2;
    memory->tried.time = t + h;
    memory->tried.length = h;
    return code;
}
