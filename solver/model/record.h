/* What the audit of a state has found. */
#ifndef FX_RECORD_H
#define FX_RECORD_H

#include "flexy/audit.h"

enum { FX_MOST_WARNINGS = 16 };

/* A relative error past this draws a warning. It is half of the 1% that results are held to. */
static const double FX_WARNING_LEVEL = 0.005;

/* The largest of something so far, and when it was met. */
typedef struct {
    double size, time;
} fx_worst;

static inline void fx_note_worst(fx_worst *worst, double size, double time) {
    if (size > worst->size)
        *worst = (fx_worst){size, time};
}

/* The results that an integrator's error is estimated for. */
typedef enum { FX_MOTIONS, FX_STRESSES, FX_REACTIONS, FX_ENERGIES, FX_RESULTS } fx_result;

typedef struct {
    bool is_off;
    flexy_warning warning[FX_MOST_WARNINGS];
    size_t warning_count;
    bool has_balance;
    flexy_balance balance;
    /* Over the present solve: the sizes of the forces, of the loads and of the strain, and the
     * worst of what is measured against them. */
    double force_scale, load_scale, strain_scale, displacement_scale;
    fx_worst force, moment, strain_noise;
    fx_worst drift[FX_RESULTS]; /* relative; known at the end of a motion */
    bool is_read[FX_RESULTS];
    flexy_monitor *monitor;
    void *monitor_context;
} fx_record;

/* Notes that the user reads that result, and warns if the last motion's errors spoil it. */
void fx_note_reading(flexy_state *state, fx_result result);

/* Tells the state's monitor how far a task has come. Fails if it asks to stop. */
flexy_status fx_report_progress(const flexy_state *state, const char *task, double done,
                                flexy_error *error);

#endif
