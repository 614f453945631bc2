/* The outline of a surface: its open sides, as a 2D body has, and its creases. */
#ifndef REPORTS_OUTLINE_H
#define REPORTS_OUTLINE_H

#include "figure.h"
#include "surface.h"

/* In unbroken lines, so that their dashes show. */
void picture_edges(json_t *panel, const surface *body, pen with, stroke how);

#endif
