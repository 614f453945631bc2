/* Nodes that are held along directions of their own. */
#ifndef FX_ROLLERS_H
#define FX_ROLLERS_H

#include "mesh/place.h"

typedef struct {
    size_t node, support;
    vector direction; /* of unit length */
    bool is_on_plane; /* it is the normal of a flat face */
} fx_hold;

/* A node on a roller, with every support that holds it. */
typedef struct {
    size_t node, count;
    const fx_hold *holds; /* in the order of the supports */
    /* The rows are orthonormal. Each is held until its time, and those times descend. */
    tensor axes;
    double until[3];
} fx_rolling_node;

typedef struct {
    size_t count;
    fx_rolling_node *nodes;
    bool has_curve, has_gentle_corner; /* the second is between flat faces */
    const tensor **axes; /* of each node of the mesh, or NULL; and itself NULL without rollers */
} fx_rollers;

static inline bool fx_is_roller(const flexy_support *support) {
    return support->selection && support->selection->is_roller;
}

/* Check the pool after. */
fx_rollers fx_find_rollers(const fx_mesh *mesh, fx_pool *pool, size_t count,
                           const flexy_support *supports, const fx_place *places);

/* NULL unless the node, or its periodic master, is on a roller. */
static inline const fx_rolling_node *fx_rolling_at(const fx_rollers *rollers, size_t node) {
    const tensor *axes = rollers->axes ? rollers->axes[node] : NULL;
    return axes ? (const fx_rolling_node *)((const char *)axes - offsetof(fx_rolling_node, axes))
                : NULL;
}

/* How many of its axes are held at that time. */
static inline int fx_held_axes(const fx_rolling_node *one, double time) {
    return (time < one->until[0]) + (time < one->until[1]) + (time < one->until[2]);
}

/* Extends orthonormal rows by what a direction has beyond them. False if that is nothing. */
bool fx_extend_axes(tensor *axes, int count, vector direction);

#endif
