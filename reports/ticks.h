/* An axis's range and labels, in gnuplot's terms. */
#ifndef REPORTS_TICKS_H
#define REPORTS_TICKS_H

#include "figure.h"

#include <stdio.h>

/* In the axis's own measure: logarithms of base 10 on any log axis. */
typedef struct {
    double low, high;
} range;

/* Sets the axis "x", "y" or "cb", with about that many labels. */
void ticks_write(FILE *out, const char *key, axis_scale scale, range r, double labels);

enum { MOST_DATA_PLACES = 9 };

/* Values along an axis, ascending. */
typedef struct {
    size_t count;
    double at[MOST_DATA_PLACES];
} data_places;

/* Whether they lie in the range and span most of it; and whether they are well apart, with short
 * labels. */
bool ticks_span(axis_scale scale, range r, const data_places *places);
bool ticks_are_round(axis_scale scale, range r, const data_places *places);

/* Sets the x axis, which is so many ems long, with its ticks at those places. */
void ticks_write_at(FILE *out, axis_scale scale, range r, const data_places *places, double ems);

/* Roughly how wide the widest label is, in ems. */
double ticks_width(axis_scale scale, range r, double labels);

#endif
