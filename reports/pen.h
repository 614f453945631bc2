/* How a series looks: its pen, and whatever a style has set in its place. */
#ifndef REPORTS_PEN_H
#define REPORTS_PEN_H

#include "figure.h"
#include "style.h"

#include <stdio.h>

enum { DASHES = 6 }; /* a mark's dash is the mark modulo this */

/* The words for a colour, a dash and a marker, in order. Each list ends with NULL. The last marker
 * is "none". */
extern const char *const COLOUR_NAMES[], *const DASH_NAMES[], *const MARKER_NAMES[];

unsigned colour_rgb(colour hue);

bool is_solid_line(const json_t *series);

/* Its `with` clause for gnuplot. */
void pen_write(FILE *out, const figure_style *style, const json_t *series);

/* The colours of the bands: viridis, or greys. */
void palette_write(FILE *out, const figure_style *style);

/* Where two labels of a figure would look alike, gives the later one a pen of its own. */
void figure_separate_pens(const json_t *figure);

#endif
