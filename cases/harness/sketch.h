/* Draws a body's shape into a figure's panel. */
#ifndef CASES_SKETCH_H
#define CASES_SKETCH_H

#include "cases/harness/test_body.h"
#include "reports/figure.h"

/* The edge of the face w = 0, seen along z. */
void sketch_outline(json_t *panel, const test_body *body, pen with);

/* That face's cells. */
void sketch_mesh(json_t *panel, const test_body *body, pen with);

#endif
