/* The methods that cases compare, each with the pen that draws it in every figure. */
#ifndef CASES_VARIANT_H
#define CASES_VARIANT_H

#include "flexy/flexy.h"
#include "reports/figure.h"

/* What is left at zero stays as the problem has it. */
typedef struct {
    const char *name; /* in the names of checks */
    pen pen;
    const char *scheme, *alignment;
    flexy_method options; /* a descriptor here stands for the name above */
    const flexy_law *law;
    const double *stiffness[2]; /* in 2D and in 3D */
} variant;

/* `variational`, indexed by degree. */
extern const variant DEGREE[FLEXY_MAX_DEGREE + 1];
extern const variant NODAL, ORIGINAL, SIMPLEX, SPRINGS, PARTICLES;

/* `nodal` with one switch turned. */
extern const variant SIMPLIFIED, FORWARD, PLAIN, PRINTED, PARTIAL;

/* `original` with another second derivative. */
extern const variant ORIGINAL_COVARIANT, ORIGINAL_PARTIAL;

extern const variant CLASSICAL, GLOBAL, LOCAL, WINDOW, HYBRID, ELEMENT;

/* `hooke` with a stiffness matrix that has no zero. */
extern const variant ANISOTROPIC;

extern const pen EXACT, REST_SHAPE;

/* The pen of the integrator or the extractor of that name. */
pen integrator_pen(const char *name);
pen extractor_pen(const char *name);
extern const pen RK45_ORIGINAL;

/* Visits the variants listed after the name. */
#define EACH_VARIANT(v, ...)                                                                       \
    for (const variant *const *v##_next = (const variant *const[]){__VA_ARGS__, NULL},             \
                              *v = *v##_next;                                                      \
         v; v = *++v##_next)

void variant_apply(const variant *chosen, flexy_problem *problem);

/* A variant with another law, under that law's name and pen. */
variant variant_with_law(const variant *base, const flexy_law *law);

/* The variant that stands for a scheme or an alignment, be it built in or not. */
variant variant_of_scheme(const flexy_scheme *scheme);
variant variant_of_alignment(const flexy_alignment *alignment);

/* Whether its scheme takes bodies of that dimension. */
bool variant_has_dim(const variant *chosen, int dim);

/* The order in L2 that its scheme promises. */
int variant_order(const variant *chosen);

/* The same pen under another label, and with another mark. */
pen pen_like(pen original, const char *label, int mark);

#endif
