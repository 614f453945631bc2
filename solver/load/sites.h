/* The points of outer facets at which a load per current area is summed. */
#ifndef FX_SITES_H
#define FX_SITES_H

#include "mesh/place.h"

/* What one of a facet's nodes is to a site. */
typedef struct {
    size_t node;
    double value;
    vector slope;    /* along the element's reference axes, as far as the facet's area feels it */
    size_t integral; /* its number among the place's points; */
    double share;    /* and how much of that integral the site stands for */
} fx_site_node;

typedef struct {
    const fx_part *facet;
    flexy_point point;
    tensor G;
    double weight; /* in the facet's own coordinates */
    size_t count;
    const fx_site_node *nodes;
} fx_site;

typedef struct {
    size_t count;
    const fx_site *site;
} fx_sites;

/* At the nodes on a mapped box, or if that is asked for; and else at Gauss's points. Check the pool
 * after. */
fx_sites fx_find_sites(const fx_place *place, bool at_nodes, fx_pool *pool);

#endif
