/* Starts and stops a method of the user's own, and tells the program's monitor, if it has one, of
 * each call to it. */
#ifndef FX_MONITOR_H
#define FX_MONITOR_H

#include "base/pool.h"
#include "flexy/internal.h"

void fx_enter_plugin(const char *name, flexy_callback callback);
void fx_leave_plugin(flexy_answer answer);

/* One use of a method. Fill in the first three, and start it. */
typedef struct {
    const char *name, *subject;
    const flexy_traits *traits;
    double *parameters;
    void *state;
    bool is_running;
} fx_started;

/* Checks its traits first. Only a force routine has a mesh. */
flexy_status fx_start_plugin(fx_started *method, fx_pool *pool, int dim, flexy_mesh *mesh,
                             flexy_error *error);

/* Unless it never started. */
void fx_stop_plugin(const fx_started *method);

#endif
