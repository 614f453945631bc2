#include "cases/output/variant.h"

#include <string.h>

#define VARIATIONAL(p, mark)                                                                       \
    [p] = {"degree-" #p,                                                                           \
           {"variational, degree " #p, BLUE, mark},                                                \
           "variational",                                                                          \
           NULL,                                                                                   \
           {.degree = (p)}}

const variant DEGREE[FLEXY_MAX_DEGREE + 1] = {VARIATIONAL(1, 5),  VARIATIONAL(2, 0),
                                              VARIATIONAL(3, 8),  VARIATIONAL(4, 3),
                                              VARIATIONAL(5, 10), VARIATIONAL(6, 7)};

const variant NODAL = {"nodal", {"nodal", GREEN, 1}, "nodal"};
const variant ORIGINAL = {"original", {"original", VERMILION, 2}, "original"};
const variant SIMPLEX = {"simplex", {"simplex", SKY, 4}, "simplex"};
const variant SPRINGS = {"springs", {"springs", GREY, 9}, "springs"};
const variant PARTICLES = {"particles", {"particles", ORANGE, 6}, "particles"};

const variant SIMPLIFIED = {
    "simplified", {"nodal, simplified", PURPLE, 4}, "nodal", NULL, {.interior = FLEXY_SIMPLIFIED}};
const variant FORWARD = {
    "forward", {"nodal, forward", GREY, 6}, "nodal", NULL, {.differences = FLEXY_FORWARD}};
const variant PLAIN = {"plain", {"nodal, plain", SKY, 9}, "nodal", NULL, {.boundary = FLEXY_PLAIN}};
const variant PRINTED = {
    "printed", {"nodal, printed", SKY, 7}, "nodal", NULL, {.second_derivative = FLEXY_PRINTED}};
const variant PARTIAL = {
    "partial", {"nodal, partial", ORANGE, 3}, "nodal", NULL, {.second_derivative = FLEXY_PARTIAL}};

const variant ORIGINAL_COVARIANT = {"original-covariant",
                                    {"original, covariant", VERMILION, 10},
                                    "original",
                                    NULL,
                                    {.second_derivative = FLEXY_COVARIANT}};
const variant ORIGINAL_PARTIAL = {"original-partial",
                                  {"original, partial", VERMILION, 11},
                                  "original",
                                  NULL,
                                  {.second_derivative = FLEXY_PARTIAL}};

const variant CLASSICAL = {"classical", {"classical", ORANGE, 7}, NULL, "classical"};
const variant GLOBAL = {"global", {"global", PURPLE, 9}, NULL, "global"};
const variant LOCAL = {"local", {"local", BLUE, 0}, NULL, "local"};
const variant WINDOW = {"window", {"window", GREEN, 3}, NULL, "window"};
const variant HYBRID = {"hybrid", {"hybrid", VERMILION, 4}, NULL, "hybrid"};
const variant ELEMENT = {"element", {"element", SKY, 1}, NULL, "element"};

// clang-format off
static const double PLANE_STIFFNESS[] = {
     2.0,  0.4,  0.25,
     0.4,  0.9, -0.15,
     0.25, -0.15, 0.45};
static const double SOLID_STIFFNESS[] = {
     2.0,   0.4,   0.5,   0.05, -0.1,   0.25,
     0.4,   0.9,   0.3,   0.08,  0.04, -0.15,
     0.5,   0.3,   1.3,  -0.12,  0.09,  0.06,
     0.05,  0.08, -0.12,  0.35,  0.03, -0.02,
    -0.1,   0.04,  0.09,  0.03,  0.55,  0.07,
     0.25, -0.15,  0.06, -0.02,  0.07,  0.45};
// clang-format on

const variant ANISOTROPIC = {"anisotropic",
                             {"hooke, anisotropic", BLUE, 10},
                             .stiffness = {PLANE_STIFFNESS, SOLID_STIFFNESS}};

const pen EXACT = {"exact", BLACK, 0};
const pen REST_SHAPE = {"at rest", GREY, 0};
const pen RK45_ORIGINAL = {"rk45, original control", VERMILION, 8};

/* One that is not listed is grey. */
static pen pen_among(const pen *pens, const char *name) {
    while (pens->label && strcmp(pens->label, name) != 0)
        pens++;
    return pens->label ? *pens : (pen){name, GREY, 10};
}

pen integrator_pen(const char *name) {
    static const pen pens[] = {{"rk45", BLUE, 0},
                               {"implicit-euler", GREEN, 1},
                               {"midpoint", ORANGE, 3},
                               {"rk1imp", SKY, 6},
                               {"euler", GREY, 4},
                               {"adams", PURPLE, 2},
                               {"symplectic-euler", VERMILION, 5},
                               {"bdf2", GREEN, 7},
                               {"generalised-alpha", BLACK, 9},
                               {0}};
    return pen_among(pens, name);
}

pen extractor_pen(const char *name) {
    static const pen pens[] = {{"polar", BLUE, 0},        {"svd", GREEN, 1},
                               {"curl", VERMILION, 2},    {"newton", ORANGE, 4},
                               {"quaternion", PURPLE, 6}, {0}};
    return pen_among(pens, name);
}

static const flexy_scheme *scheme_of(const variant *chosen) {
    return chosen->options.scheme || !chosen->scheme ? chosen->options.scheme
                                                     : flexy_scheme_named(chosen->scheme);
}

void variant_apply(const variant *chosen, flexy_problem *problem) {
    flexy_method *method = &problem->method;
    const flexy_method *options = &chosen->options;
    if (chosen->law)
        problem->material.law = chosen->law;
    if (chosen->stiffness[0])
        problem->material.stiffness = chosen->stiffness[problem->body.dim == 3];
    if (options->alignment)
        method->alignment = options->alignment;
    else if (chosen->alignment)
        method->alignment = flexy_alignment_named(chosen->alignment);
    if (options->rotation)
        method->rotation = options->rotation;
    if (options->sweeps)
        method->sweeps = options->sweeps;
    if (options->delta != 0)
        method->delta = options->delta;
    if (!scheme_of(chosen))
        return;
    method->scheme = scheme_of(chosen);
    method->degree = options->degree;
    method->volumetric = options->volumetric;
    method->interior = options->interior;
    method->differences = options->differences;
    method->boundary = options->boundary;
    method->second_derivative = options->second_derivative;
}

variant variant_with_law(const variant *base, const flexy_law *law) {
    static const pen pens[] = {{"hooke", BLUE, 0},
                               {"stvk", VERMILION, 1},
                               {"neo-hookean", GREEN, 2},
                               {"fixed-corotated", ORANGE, 3},
                               {"metric", PURPLE, 6},
                               {"arap", SKY, 4},
                               {"stable-neo-hookean", GREY, 8},
                               {0}};
    variant made = *base;
    made.name = law->name;
    made.pen = pen_among(pens, law->name);
    made.law = law;
    return made;
}

variant variant_of_scheme(const flexy_scheme *scheme) {
    EACH_VARIANT(known, &DEGREE[2], &NODAL, &ORIGINAL, &SIMPLEX, &SPRINGS, &PARTICLES) {
        if (scheme_of(known) == scheme)
            return *known;
    }
    return (variant){scheme->name,
                     {scheme->name, GREY, 10},
                     .options = {.scheme = scheme, .degree = scheme->has_degree ? 2 : 0}};
}

variant variant_of_alignment(const flexy_alignment *alignment) {
    EACH_VARIANT(known, &LOCAL, &GLOBAL, &CLASSICAL, &WINDOW, &HYBRID, &ELEMENT) {
        if (flexy_alignment_named(known->alignment) == alignment)
            return *known;
    }
    return (variant){
        alignment->name, {alignment->name, GREY, 10}, .options = {.alignment = alignment}};
}

bool variant_has_dim(const variant *chosen, int dim) {
    const int only = scheme_of(chosen) ? scheme_of(chosen)->traits.only_dim : 0;
    return only == 0 || only == dim;
}

int variant_order(const variant *chosen) {
    return scheme_of(chosen)->order + chosen->options.degree;
}

pen pen_like(pen original, const char *label, int mark) {
    return (pen){label, original.colour, mark};
}
