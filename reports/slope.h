/* Slope triangles, for panels with two logarithmic axes. */
#ifndef REPORTS_SLOPE_H
#define REPORTS_SLOPE_H

#include "layout.h"

void slopes_write(FILE *out, const layout *page, const json_t *panel, const frame *box);

#endif
