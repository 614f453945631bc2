#include "load/sites.h"

#include "math/array.h"

#include <lapacke.h>

enum { FACE_NODES = FX_MAX_POINTS * FX_MAX_POINTS };

typedef struct {
    const fx_place *place;
    fx_pool *pool;
    fx_site *next;
    size_t first; /* of the facet in hand's points, in the place */
} collection;

/* A tensor product's node takes its slopes from the lines through it, as the scheme does. */
static size_t list_lines(const fx_mesh *mesh, const fx_part *facet, const fx_nodal_point *point,
                         fx_site_node *nodes) {
    size_t count = 1;
    for (int a = 0; a < mesh->dim; a++) {
        const fx_line_stencil line =
            fx_is_free(facet, a) ? fx_point_stencil(mesh, point, a) : (fx_line_stencil){0};
        for (int k = 0; k < line.count; k++)
            nodes[count++] =
                (fx_site_node){line.node[k], .slope = vector_scale(line.weight[k], vector_unit(a))};
    }
    return count;
}

static void add_nodal_sites(collection *all, const fx_part *facet) {
    const fx_mesh *mesh = all->place->mesh;
    const fx_block *block = facet->block;
    fx_nodal_point points[FACE_NODES];
    const size_t count = fx_part_points(mesh, facet, points);
    for (size_t n = 0; n < count; n++) {
        if (!fx_place_has_node(all->place, points[n].node))
            continue;
        fx_site_node nodes[1 + 2 * FX_MAX_POINTS] = {
            {points[n].node, 1, .integral = all->first + n, 1}};
        const size_t listed =
            block->node_slope ? 1 + count : list_lines(mesh, facet, &points[n], nodes);
        for (size_t m = 0; block->node_slope && m < count; m++)
            nodes[1 + m] = (fx_site_node){
                points[m].node,
                .slope = vector_at(block->node_slope[(size_t)points[n].local.i[0] * block->nodes +
                                                     (size_t)points[m].local.i[0]],
                                   3, 0)};
        *all->next++ = (fx_site){facet,
                                 fx_node_point(mesh, points[n].node, 0),
                                 fx_point_jacobian(mesh, &points[n]),
                                 points[n].weight,
                                 listed,
                                 fx_pool_copy(all->pool, nodes, listed, sizeof *nodes)};
    }
}

/* Each site's shares, as [site][node], such that the sites give back any integrals at rest. They
 * are the weights times the shape functions times the inverse of those functions' own integrals. */
static void find_shares(const fx_shape_rule *rule, flexy_element facet, double *shares) {
    const size_t count = flexy_shape_nodes(facet.shape, facet.degree);
    double mass[FACE_NODES * FACE_NODES] = {0};
    for (size_t q = 0; q < rule->count; q++) {
        double *N = shares + q * count;
        flexy_basis(facet, rule->point[q].at, N, NULL);
        for (size_t n = 0; n < count; n++)
            array_axpy(count, mass + n * count, rule->point[q].measure * N[n], N);
        array_scale(count, N, rule->point[q].measure);
    }
    LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', (int)count, (int)rule->count, mass, (int)count,
                       shares, (int)count);
}

static void add_gauss_sites(collection *all, const fx_part *facet, const double *shares) {
    const fx_mesh *mesh = all->place->mesh;
    const fx_shape_rule *rule = &mesh->rule[fx_part_shape(facet)];
    const fx_part_map map = fx_map_of(facet);
    int locals[FACE_NODES];
    const size_t count = fx_part_locals(facet, locals);
    fx_site_node *nodes = FX_TAKE(all->pool, rule->count * count, fx_site_node);
    for (size_t q = 0; nodes && q < rule->count; q++) {
        const vector at = fx_mapped(&map, rule->point[q].at);
        fx_shapes here;
        fx_shapes_at(mesh, facet, at.v, &here);
        *all->next++ = (fx_site){facet, here.point, here.G, rule->point[q].measure, count, nodes};
        for (size_t n = 0; n < count; n++)
            *nodes++ = (fx_site_node){
                fx_block_node(facet->block, facet->element, (size_t)locals[n]), here.N[locals[n]],
                vector_at(here.slope[locals[n]], 3, 0), all->first + n, shares[q * count + n]};
    }
}

fx_sites fx_find_sites(const fx_place *place, bool at_nodes, fx_pool *pool) {
    const fx_mesh *mesh = place->mesh;
    at_nodes |= mesh->lattice != NULL;
    size_t room = 0;
    for (size_t k = 0; k < place->count; k++)
        room += at_nodes ? fx_part_node_count(&place->parts[k])
                         : mesh->rule[fx_part_shape(&place->parts[k])].count;
    fx_site *sites = FX_TAKE(pool, room, fx_site);
    collection all = {place, pool, sites};
    double shares[FACE_NODES * FACE_NODES];
    flexy_shape known = FLEXY_VERTEX;
    for (const fx_part *facet = place->parts; !pool->failed && facet < place->parts + place->count;
         facet++) {
        if (!at_nodes && fx_part_shape(facet) != known) {
            known = fx_part_shape(facet);
            find_shares(&mesh->rule[known],
                        (flexy_element){known, facet->block->degree, FLEXY_LOBATTO}, shares);
        }
        if (at_nodes)
            add_nodal_sites(&all, facet);
        else
            add_gauss_sites(&all, facet, shares);
        all.first += fx_part_node_count(facet);
    }
    return (fx_sites){pool->failed ? 0 : (size_t)(all.next - sites), sites};
}
