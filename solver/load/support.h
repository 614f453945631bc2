/* What constrains the nodes: supports, and the ties across periodic seams. */
#ifndef FX_SUPPORT_H
#define FX_SUPPORT_H

#include "body/place.h"
#include "load/clock.h"

typedef struct {
    const fx_grid *grid;
    size_t count;
    const flexy_support *support;
    fx_span *span;
    size_t *master; /* the node of which each is an image; NULL if nothing is periodic */
    bool moving;    /* some support's displacement depends on time */
} fx_supports;

flexy_status fx_supports_build(fx_supports *supports, fx_pool *pool, const fx_grid *grid,
                               const flexy_problem *problem, flexy_error *error);

static inline size_t fx_master(const fx_supports *supports, size_t node) {
    return supports->master ? supports->master[node] : node;
}

/* Marks the components that are held at that time. */
void fx_supports_mask(const fx_supports *supports, double time, bool *held);

/* Writes the held components of a displacement. Where supports overlap, the later one counts. */
void fx_supports_displace(const fx_supports *supports, fx_clock clock, double *u);

/* Writes their first or second derivative in time, by differences over `interval`. For the second
 * it tries shorter ones too, down to a ten-thousandth of that, and takes the most accurate. */
void fx_supports_rate(const fx_supports *supports, fx_clock clock, int derivative, double interval,
                      double *rate);

/* The first release after that time; infinite if there is none. */
double fx_supports_next_release(const fx_supports *supports, double time);

/* Gives each image its master's value. */
void fx_ties_copy(const fx_supports *supports, int width, double *field);

/* Gives a master and its images their sum. */
void fx_ties_sum(const fx_supports *supports, int width, double *field);

#endif
