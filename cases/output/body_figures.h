/* Figures of a deformed body. */
#ifndef CASES_BODY_FIGURES_H
#define CASES_BODY_FIGURES_H

#include "cases/output/geometry.h"
#include "cases/output/simulation.h"
#include "reports/picture.h"

/* 1, or the round factor that makes a displacement too small to see a tenth of the body. */
double magnification_of(const flexy_model *model, const double *u);

/* A figure of the deformed body, coloured by von Mises's stress. */
void draw_stress(json_t *result, const char *name, const char *caption, const simulation *run);

/* A figure of the first few modes. */
void draw_modes(json_t *result, const char *name, const simulation *run, int count,
                const double *eigenvalues, const double *shapes);

#endif
