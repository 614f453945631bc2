/* A problem is plain data and callbacks. Start from flexy_problem_defaults(); in fields, places,
 * supports and loads, a member left at zero is at its default. Leave `reserved` at zero: later
 * releases take new members out of it. */
#ifndef FLEXY_PROBLEM_H
#define FLEXY_PROBLEM_H

#include "flexy/mesh.h"
#include "flexy/method.h"

typedef struct {
    double box[3]; /* u, v, w, each from 0 to 1; on a mesh of arrays, across its bounding box */
    double rest[3];
    double time;
} flexy_point;

typedef void flexy_function(const flexy_point *point, const void *context, double value[3]);

/* A vector, or a scalar in the first component. The context must outlive the model. */
typedef struct {
    double constant[3]; /* the value where there is no function */
    flexy_function *function;
    const void *context;
    bool timed; /* it depends on time. Statics multiplies any other by the load factor */
} flexy_field;

/* Pins some of the box coordinates, and so names a face, an edge or a point. */
typedef struct {
    bool pinned[3];
    double at[3];
} flexy_place;

typedef struct {
    bool is_set;
    double low, high; /* equal for one value; each is met to within round-off */
} flexy_range;

/* Narrows a place to the points that meet all that it sets. */
typedef struct {
    size_t size; /* sizeof(flexy_selection), which lets later releases add members */
    /* By name or number. "boundary" is all of it, unless a region has that name. */
    const char *region;
    flexy_range rest[3], box[3];
    /* If it has a function: where that is not zero. A state asks it only once for each context. */
    flexy_field where;
    /* For a load with jumps or peaks in space: it is integrated over the elements, and sampled so
     * that nothing wider than 1/resolution of the body is missed. 0 takes it to be smooth, but for
     * a load on a face or an edge that is seen to jump. */
    int resolution;
    bool is_roller; /* for a support: it holds only the component along the face's rest normal */
} flexy_selection;

typedef struct {
    flexy_place place;
    bool slides[3];                   /* the components left free */
    flexy_field move;                 /* the displacement of the others */
    double until;                     /* the time of release; 0 for never */
    const flexy_selection *selection; /* may be NULL */
    void *reserved[1];
} flexy_support;

typedef enum {
    FLEXY_GRAVITY,            /* an acceleration */
    FLEXY_BODY_FORCE,         /* per rest volume */
    FLEXY_FORCE,              /* a total, spread evenly over its place */
    FLEXY_TRACTION,           /* per rest area of a face */
    FLEXY_PRESSURE,           /* inward, along the rest normal */
    FLEXY_FOLLOWING_PRESSURE, /* along the current normal, per current area */
    FLEXY_WIND,               /* on the given outer face, or on all: (n.W) n where n.W < 0 */
    FLEXY_FLOOR,              /* across the last axis; the value is its height, then its friction */
    FLEXY_SPIN                /* the frame's angular velocity about the origin; in 2D, about z */
} flexy_load_kind;

typedef struct {
    flexy_load_kind kind;
    flexy_place place;
    flexy_field value;
    const flexy_selection *selection; /* may be NULL */
    void *reserved[1];
} flexy_load;

typedef struct {
    int dim;
    flexy_field map; /* from the box to the rest shape */
    int cells[3];
    bool plane_stress;
    bool periodic[3];
    const flexy_arrays *mesh; /* stands for the map and the cells, unless it is NULL */
    void *reserved[3];
} flexy_body;

typedef struct {
    const flexy_law *law;
    double young, poisson, density, damping;
    /* Unless NULL it stands for young and poisson: 6 x 6 in the order xx, yy, zz, yz, xz, xy, or
     * in 2D 3 x 3 in the order xx, yy, xy; row by row, for engineering shear. It must be symmetric
     * and positive definite, and goes with `hooke` only. The model copies it. */
    const double *stiffness;
    flexy_field young_factor;   /* multiplies the stiffness; may depend on time only */
    flexy_field density_factor; /* may depend on position only */
    /* Of an item in `materials`: the cells whose centres it holds, or all if it is NULL. */
    const flexy_selection *selection;
    void *reserved[3];
} flexy_material;

typedef struct {
    flexy_body body;
    flexy_material material;
    flexy_method method;
    const flexy_support *supports;
    size_t support_count;
    const flexy_load *loads;
    size_t load_count;
    flexy_field initial_position; /* without a function, the rest shape */
    flexy_field initial_velocity;
    /* Unless the count is 0, these stand for `material`. A cell takes the last that selects it. */
    const flexy_material *materials;
    size_t material_count;
    void *reserved[6];
} flexy_problem;

/* One cell in 2D with no map yet; E = 1, nu = 0.3, density 1; variational of degree 2, local;
 * one sweep, and delta 0.1. */
flexy_problem flexy_problem_defaults(void);

/* The face on which box coordinate `axis` is `at`. */
static inline flexy_place flexy_face(int axis, double at) {
    flexy_place place = {{false, false, false}, {0, 0, 0}};
    place.pinned[axis] = true;
    place.at[axis] = at;
    return place;
}

#endif
