/* What the audit of a state has found. */
#ifndef FX_RECORD_H
#define FX_RECORD_H

#include "flexy/audit.h"

enum { FX_MOST_WARNINGS = 16 };

typedef struct {
    bool is_off;
    flexy_warning warning[FX_MOST_WARNINGS];
    size_t warning_count;
    bool has_balance;
    flexy_balance balance;
    flexy_monitor *monitor;
    void *monitor_context;
} fx_record;

/* Tells the state's monitor how far a task has come. Fails if it asks to stop. */
flexy_status fx_report_progress(const flexy_state *state, const char *task, double done,
                                flexy_error *error);

#endif
