/* Faces, edges and points of the grid. */
#ifndef FX_PLACE_H
#define FX_PLACE_H

#include "body/grid.h"

/* The nodes and samples of a place, each from low up to but not including high. */
typedef struct {
    fx_index low, high, sample_low, sample_high;
} fx_span;

int fx_place_pins(const flexy_place *place);

/* Fails unless the place lies in the box. `subject` names it in the error. */
flexy_status fx_place_check(const fx_grid *grid, const flexy_place *place, const char *subject,
                            flexy_error *error);

/* Fails unless it also lies on cell boundaries. */
flexy_status fx_place_span(const fx_grid *grid, const flexy_place *place, const char *subject,
                           fx_span *span, flexy_error *error);

size_t fx_span_samples(const fx_span *span);

/* A sample's number among those, with the first axis fastest. */
size_t fx_span_sample(const fx_span *span, fx_index sample);

/* Fails unless it is one of the body's outer faces. `what` is the load that needs one. */
flexy_status fx_place_require_surface(const fx_grid *grid, const flexy_place *place,
                                      const char *what, const char *subject, flexy_error *error);

/* The box axis that a face lies across. */
static inline int fx_face_axis(const flexy_place *face) {
    return face->pinned[0] ? 0 : face->pinned[1] ? 1 : 2;
}

/* An outer face's outward area per unit of the box, where the basis is as given. */
vector fx_face_area(const fx_grid *grid, const flexy_place *face, tensor basis);

/* Length, area or volume per unit of the place's free box coordinates; 1 at a point. */
double fx_place_measure(const flexy_place *place, tensor basis);

/* A sample's quadrature weight along those coordinates. */
double fx_place_weight(const fx_grid *grid, const flexy_place *place, fx_index sample);

#endif
