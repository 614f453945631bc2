/* Draws a body's surface into a figure's shape panel. */
#ifndef REPORTS_PICTURE_H
#define REPORTS_PICTURE_H

#include "outline.h"

/* Its cells, in a tint of the pen's colour. A 3D body is shaded. */
void picture_cells(json_t *panel, const surface *body, pen with);

/* Filled contours of a value in each slot, with their colour bar. Where that stops short of the
 * peak, the panel's title gives it. */
void picture_contours(json_t *panel, const surface *body, const double *value, double peak,
                      const char *label);

/* The directions x, y and z, beside a 3D body. */
void picture_triad(json_t *panel, const surface *body);

#endif
