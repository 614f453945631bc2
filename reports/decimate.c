/* Vertex clustering: points in one cube of a grid become one. They are joined only along sides, so
 * the two faces of a thin wall stay apart. */
#include "decimate.h"

#include "outline.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    surface *body;
    facet_side *sides;
    size_t side_count;
    struct junction {
        size_t edges;
        double bend[3]; /* the sum of the unit vectors along them */
    } * at;
    size_t *leader; /* of each point too */
    double cube;
} clusters;

static size_t root_of(size_t *leader, size_t item) {
    while (leader[item] != item)
        item = leader[item] = leader[leader[item]];
    return item;
}

static double off_centre(const clusters *c, size_t point) {
    double sum = 0;
    for (const double *x = c->body->x + 3 * point; x < c->body->x + 3 * point + 3; x++)
        sum += pow(*x / c->cube - floor(*x / c->cube) - 0.5, 2);
    return sum;
}

static bool lies_on(const struct junction *at, size_t edges) {
    const double sharpest = 2 * sin(20 * M_PI / 180);
    return at->edges == edges && hypot(hypot(at->bend[0], at->bend[1]), at->bend[2]) < sharpest;
}

/* A point of an edge joins only its neighbours along that edge, and a corner none. */
static void cluster(clusters *c, bool keeps_edges) {
    for (size_t point = 0; point < c->body->points; point++)
        c->leader[point] = point;
    for (const facet_side *side = c->sides; side < c->sides + c->side_count; side++) {
        const size_t a = side->end[0], b = side->end[1], edges = side->is_edge ? 2 : 0;
        bool joins = !keeps_edges || (lies_on(&c->at[a], edges) && lies_on(&c->at[b], edges));
        for (size_t i = 0; i < 3; i++)
            joins &=
                floor(c->body->x[3 * a + i] / c->cube) == floor(c->body->x[3 * b + i] / c->cube);
        if (!joins)
            continue;
        const size_t p = root_of(c->leader, a), q = root_of(c->leader, b);
        c->leader[p] = c->leader[q] = off_centre(c, p) < off_centre(c, q) ? p : q;
    }
}

/* Counts the triangles that still have three corners, and lists them if `made` has room. */
static size_t list_triangles(const clusters *c, surface *made, size_t *origin) {
    size_t count = 0;
    for (size_t facet = 0; facet < c->body->facets; facet++)
        for (int last = 2; last < facet_sides(c->body, facet); last++) {
            size_t corner[4];
            for (int k = 0; k < 4; k++)
                corner[k] =
                    root_of(c->leader, surface_rim_point(c->body, facet, k % 3 ? last - 2 + k : 0));
            if (corner[0] == corner[1] || corner[1] == corner[2] || corner[2] == corner[0])
                continue;
            for (size_t k = 0; made && k < 4; k++)
                made->facet[4 * count + k] = corner[k];
            if (made)
                origin[count] = facet;
            count++;
        }
    return count;
}

static double area_of(const surface *body) {
    double area = 0;
    for (size_t facet = 0; facet < body->facets; facet++) {
        const size_t *corner = body->facet + 4 * facet;
        const double *o = body->x + 3 * corner[0], *a = body->x + 3 * corner[1],
                     *b = body->x + 3 * corner[2];
        double cross = 0;
        for (int i = 0, j = 2; i < 3; j = i++)
            cross = hypot(cross, (a[i] - o[i]) * (b[j] - o[j]) - (a[j] - o[j]) * (b[i] - o[i]));
        area += cross * (facet_sides(body, facet) - 2) / 2;
    }
    return area;
}

static void add_edge(const clusters *c, size_t from, size_t to) {
    const double *a = c->body->x + 3 * from, *b = c->body->x + 3 * to;
    c->at[from].edges++;
    for (int i = 0; i < 3; i++)
        c->at[from].bend[i] += (b[i] - a[i]) / hypot(hypot(b[0] - a[0], b[1] - a[1]), b[2] - a[2]);
}

/* Each stretch between edges becomes a part, since merged facets may meet at any angle. */
static void part_at_edges(const clusters *c) {
    size_t *part = c->body->part;
    for (size_t facet = 0; facet < c->body->facets; facet++)
        part[facet] = facet;
    for (const facet_side *side = c->sides; side < c->sides + c->side_count; side++) {
        if (side->is_edge) {
            add_edge(c, side->end[0], side->end[1]);
            add_edge(c, side->end[1], side->end[0]);
        } else {
            const size_t root = root_of(part, side->other);
            part[root_of(part, side->facet)] = root;
        }
    }
}

static size_t *replace_facets(const clusters *c, size_t count) {
    surface *body = c->body, made = *body;
    size_t *origin = calloc(count + 1, sizeof *origin);
    made.facet = calloc(count + 1, 4 * sizeof *made.facet);
    made.part = calloc(count + 1, sizeof *made.part);
    made.is_triangle = calloc(count + 1, sizeof *made.is_triangle);
    const bool has_room = origin && made.facet && made.part && made.is_triangle;
    if (has_room) {
        made.facets = list_triangles(c, &made, origin);
        made.is_merged = true;
        for (size_t facet = 0; facet < count; facet++) {
            made.part[facet] = root_of(body->part, origin[facet]);
            made.is_triangle[facet] = true;
        }
    }
    const surface unused = has_room ? *body : made;
    if (has_room)
        *body = made;
    free(unused.facet);
    free(unused.part);
    free(unused.is_triangle);
    if (!has_room)
        free(origin);
    return has_room ? origin : NULL;
}

size_t *surface_decimate(surface *body, size_t most) {
    enum { TRIES_WITH_EDGES = 12, TRIES = 100 };
    clusters c = {body, .at = calloc(body->points, sizeof(struct junction)),
                  .leader = calloc(body->points, sizeof(size_t)),
                  .cube = sqrt(area_of(body) / (double)most)};
    c.sides = surface_sides(body, &c.side_count);
    size_t *origin = NULL, count = most + 1;
    if (c.at && c.leader && c.sides) {
        part_at_edges(&c);
        for (int try = 0; try < TRIES && count > most; try++) {
            c.cube *= 1.25;
            cluster(&c, try < TRIES_WITH_EDGES);
            count = list_triangles(&c, NULL, NULL);
        }
        origin = replace_facets(&c, count);
    }
    free(c.at);
    free(c.leader);
    free(c.sides);
    return origin;
}
