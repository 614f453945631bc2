/* Makes the nodes of elements of any degree from those of their geometry. A node on an edge or a
 * face is known by the corners that span it and its weight on each, whichever way its element is
 * turned. */
#ifndef FX_NUMBERING_H
#define FX_NUMBERING_H

#include "mesh/mesh.h"

/* A count of 0 lies inside the element. */
typedef struct {
    int count, corner[4], weight[4];
} fx_node_key;

/* The new nodes of one block's elements. */
typedef struct {
    size_t given, nodes; /* of one element, before and after */
    fx_node_key *key;    /* whose corners are given nodes of the element */
    double *value;       /* [node][given]: the geometry's shape functions there */
} fx_node_layout;

/* Equispaced nodes may be of any degree. Check the pool after. */
fx_node_layout fx_layout_make(fx_pool *pool, const flexy_block *geometry, int degree,
                              flexy_spacing spacing);

typedef struct {
    int dim;
    const double *given;
    int *of_corner; /* for each given node; -1 until it has been met as a corner */
    int *last;      /* for each given node, the latest of the new ones whose least corner it is */
    size_t count, room;
    double *rest;
    struct fx_shared_node *shared;
    bool failed; /* for want of memory, or of numbers */
} fx_numbering;

/* Free it, and check both it and the pool. */
fx_numbering fx_numbering_make(fx_pool *pool, int dim, const flexy_arrays *arrays);
void fx_numbering_free(fx_numbering *numbering);

/* Nodes are numbered as they are first met. */
void fx_number_element(fx_numbering *numbering, const fx_node_layout *layout, const size_t *given,
                       int *nodes);

/* The node with equal weights on two or four given nodes, or -1. */
int fx_middle_node(const fx_numbering *numbering, int count, const size_t *corners, int weight);

#endif
