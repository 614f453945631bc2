#include "cases/input/mesh/node_order.h"

#include <string.h>

/* A node's reference coordinates, times the degree. */
typedef struct {
    int at[3];
} site;

/* Each edge and face is a word of its corners' digits. A face's axes run from its first corner to
 * its second and to its last. */
static const struct {
    const char *edges, *faces;
} TOPOLOGY[][FLEXY_HEXAHEDRON + 1] = {
    [GMSH_ORDER] = {{"", ""},
                    {"01 ", ""},
                    {"01 12 20 ", "012 "},
                    {"01 12 23 30 ", "0123 "},
                    {"01 12 20 30 32 31 ", "021 013 032 312 "},
                    {"01 03 04 12 15 23 26 37 45 47 56 67 ", "0321 0154 0473 1265 2376 4567 "}},
    [VTK_ORDER] = {{"", ""},
                   {"01 ", ""},
                   {"01 12 20 ", "012 "},
                   {"01 12 32 03 ", "0123 "},
                   {"01 12 20 03 13 23 ", "013 231 032 021 "},
                   {"01 12 32 03 45 56 76 47 04 15 26 37 ", "0374 1265 0154 3267 0123 4567 "}}};
static const char OLD_VTK_EDGES[] = "01 12 32 03 45 56 76 47 04 15 37 26 ";

static site corner_site(flexy_shape shape, int c) {
    if (flexy_is_simplex(shape))
        return (site){{c == 1, c == 2, c == 3}};
    return (site){{(c + 1) / 2 % 2, c / 2 % 2, c / 4}};
}

static const char *edges_of(cell_kind kind) {
    return kind.order == OLD_VTK_ORDER && kind.shape == FLEXY_HEXAHEDRON
               ? OLD_VTK_EDGES
               : TOPOLOGY[kind.order != GMSH_ORDER][kind.shape].edges;
}

/* In the order of a flexy_block. */
static size_t block_sites(flexy_shape shape, int p, site *sites) {
    const int dim = flexy_shape_dim(shape);
    size_t count = 0;
    for (int k = 0; k <= (dim > 2 ? p : 0); k++)
        for (int j = 0; j <= (dim > 1 ? p : 0); j++)
            for (int i = 0; i <= (dim > 0 ? p : 0); i++)
                if (!flexy_is_simplex(shape) || i + j + k <= p)
                    sites[count++] = (site){{i, j, k}};
    return count;
}

/* The site so many steps from a corner towards two others. */
static site stepped(cell_kind kind, int from, int first, int steps, int second, int other_steps) {
    const site o = corner_site(kind.shape, from), a = corner_site(kind.shape, first),
               b = corner_site(kind.shape, second);
    site found;
    for (int i = 0; i < 3; i++)
        found.at[i] =
            kind.degree * o.at[i] + steps * (a.at[i] - o.at[i]) + other_steps * (b.at[i] - o.at[i]);
    return found;
}

static size_t file_sites(cell_kind kind, site *sites);

/* Those strictly inside a shape: a smaller element, or rows in VTK's boxes. */
// NOLINTNEXTLINE(misc-no-recursion): each call has a lower degree
static size_t inner_sites(cell_kind kind, flexy_shape shape, site *sites) {
    const int p = kind.degree - (flexy_is_simplex(shape) ? flexy_shape_dim(shape) + 1 : 2);
    if (p < 0)
        return 0;
    const size_t count = p == 0 || (kind.order != GMSH_ORDER && !flexy_is_simplex(shape))
                             ? block_sites(shape, p, sites)
                             : file_sites((cell_kind){shape, p, kind.order}, sites);
    for (size_t n = 0; n < count; n++)
        for (int i = 0; i < flexy_shape_dim(shape); i++)
            sites[n].at[i]++;
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion)
static size_t file_sites(cell_kind kind, site *sites) {
    size_t count = 0;
    for (int c = 0; c < (int)cell_corners(kind.shape); c++)
        sites[count++] = stepped(kind, c, c, 0, c, 0);
    for (const char *edge = edges_of(kind); *edge; edge += 3)
        for (int k = 1; k < kind.degree; k++)
            sites[count++] = stepped(kind, edge[0] - '0', edge[1] - '0', k, 0, 0);
    if (kind.is_incomplete)
        return count;
    const flexy_shape facet = flexy_is_simplex(kind.shape) ? FLEXY_TRIANGLE : FLEXY_QUADRILATERAL;
    const size_t sides = cell_corners(facet);
    for (const char *face = TOPOLOGY[kind.order != GMSH_ORDER][kind.shape].faces; *face;
         face += sides + 1)
        for (const size_t end = count + inner_sites(kind, facet, sites + count); count < end;
             count++)
            sites[count] = stepped(kind, face[0] - '0', face[1] - '0', sites[count].at[0],
                                   face[sides - 1] - '0', sites[count].at[1]);
    return count +
           (flexy_shape_dim(kind.shape) == 3 ? inner_sites(kind, kind.shape, sites + count) : 0);
}

size_t cell_places(cell_kind kind, size_t *place) {
    site listed[FLEXY_MAX_NODES] = {0}, all[FLEXY_MAX_NODES];
    const size_t count = file_sites(kind, listed),
                 places = block_sites(kind.shape, kind.degree, all);
    for (size_t n = 0; place && n < count; n++)
        for (size_t k = 0; k < places; k++)
            if (memcmp(&listed[n], &all[k], sizeof(site)) == 0)
                place[n] = k;
    return count;
}

/* The linear shape function of a corner. */
static double corner_weight(cell_kind kind, int c, site where) {
    const int p = kind.degree, *at = where.at;
    if (flexy_is_simplex(kind.shape))
        return (double)(c == 0 ? p - at[0] - at[1] - at[2] : at[c - 1]) / p;
    double weight = 1;
    for (int i = 0; i < flexy_shape_dim(kind.shape); i++)
        weight *= (double)(corner_site(kind.shape, c).at[i] ? at[i] : p - at[i]) / p;
    return weight;
}

static double lagrange(int p, int k, double s) {
    double value = 1;
    for (int m = 0; m <= p; m++)
        value *= m == k ? 1 : (p * s - m) / (k - m);
    return value;
}

/* The linear map, plus each edge's departure from a straight line, faded across the element. */
void cell_completion(cell_kind kind, size_t place, double *weight) {
    site all[FLEXY_MAX_NODES] = {0};
    block_sites(kind.shape, kind.degree, all);
    const int p = kind.degree;
    size_t n = 0;
    for (; n < cell_corners(kind.shape); n++)
        weight[n] = corner_weight(kind, (int)n, all[place]);
    for (const char *edge = edges_of(kind); *edge; edge += 3) {
        const int from = edge[0] - '0', to = edge[1] - '0';
        const double a = corner_weight(kind, from, all[place]),
                     b = corner_weight(kind, to, all[place]);
        double s = 0, fade = 0;
        if (a * b > 0) {
            s = flexy_is_simplex(kind.shape) ? (1 + b - a) / 2 : b / (a + b);
            fade = flexy_is_simplex(kind.shape) ? a * b / (s * (1 - s)) : a + b;
        }
        for (int k = 1; k < p; k++, n++) {
            weight[n] = fade * lagrange(p, k, s);
            weight[from] -= weight[n] * (p - k) / p;
            weight[to] -= weight[n] * k / p;
        }
    }
}
