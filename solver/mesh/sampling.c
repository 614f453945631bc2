#include "mesh/sampling.h"

#include "math/array.h"

/* Of the largest value: a jump that is smaller goes unseen. */
static const double LEAST_JUMP = 0.01;

vector fx_unit_normal(const fx_mesh *mesh, const fx_part *part, tensor G) {
    const vector area =
        fx_part_dim(part) == mesh->dim - 1 ? fx_facet_area(mesh, part, G) : (vector){{0}};
    const double size = vector_norm(area);
    return vector_scale(size > 0 ? 1 / size : 0, area);
}

static double sample_nodes(const fx_quadrature *rule, const fx_part *part, fx_integral *values) {
    fx_nodal_point points[FX_MAX_ELEMENT_NODES];
    double largest = 0;
    for (size_t n = fx_part_points(rule->mesh, part, points); n-- > 0;) {
        const flexy_point point = fx_node_point(rule->mesh, points[n].node, rule->time);
        values[n] = rule->integrand(
            part, &point,
            fx_unit_normal(rule->mesh, part, fx_point_jacobian(rule->mesh, &points[n])),
            rule->context);
        largest = fmax(largest, array_largest((size_t)rule->judged, values[n].v));
    }
    return largest;
}

bool fx_sum_samples(const fx_quadrature *rule, const fx_part *part, bool is_wary,
                    fx_integral *integrals) {
    const fx_mesh *mesh = rule->mesh;
    const fx_shape_rule *gauss = &mesh->rule[fx_part_shape(part)];
    const fx_part_map map = fx_map_of(part);
    int locals[FX_MAX_ELEMENT_NODES];
    const size_t count = fx_part_locals(part, locals);
    fx_integral nodal[FX_MAX_ELEMENT_NODES];
    const double largest = is_wary ? sample_nodes(rule, part, nodal) : 0;
    memset(integrals, 0, count * sizeof *integrals);
    for (size_t q = 0; q < (part->samples ? part->sample_count : gauss->count); q++) {
        const fx_sample *sample = part->samples ? &part->samples[q] : &gauss->point[q];
        const vector at = part->samples ? vector_at(sample->at, 3, 0) : fx_mapped(&map, sample->at);
        fx_shapes here;
        fx_shapes_at(mesh, part, at.v, &here);
        here.point.time = rule->time;
        const double measure =
            sample->measure * (part->samples ? 1 : fx_part_measure(part, here.G));
        fx_integral value =
            rule->integrand(part, &here.point, fx_unit_normal(mesh, part, here.G), rule->context);
        for (size_t n = 0; n < count; n++)
            array_axpy(FX_COMPONENTS, integrals[n].v, measure * here.N[locals[n]], value.v);
        for (size_t n = 0; is_wary && n < count; n++)
            array_axpy(FX_COMPONENTS, value.v, -here.N[locals[n]], nodal[n].v);
        if (is_wary && array_largest((size_t)rule->judged, value.v) > LEAST_JUMP * largest)
            return false;
    }
    return true;
}

static fx_integral unity(const fx_part *part, const flexy_point *point, vector normal,
                         void *context) {
    (void)part, (void)point, (void)normal, (void)context;
    return (fx_integral){{1}};
}

/* By the nodal rule along the part's free axes, and by interpolation across the others. */
static size_t weigh_section(const fx_mesh *mesh, const fx_part *part, fx_nodal_point *points) {
    double shape[3][FX_MAX_POINTS] = {{1}, {1}, {1}}, slope[FX_MAX_POINTS];
    fx_index terms = {{1, 1, 1}};
    for (int a = 0; a < mesh->dim; a++) {
        if (fx_is_free(part, a))
            continue;
        fx_lagrange(&part->block->line, part->at[a], shape[a], slope);
        terms.i[a] = part->block->local.i[a];
    }
    fx_nodal_point along[FX_MAX_ELEMENT_NODES], *next = points;
    const size_t count = fx_part_points(mesh, part, along);
    const bool is_point = fx_part_dim(part) == 0;
    for (size_t n = 0; n < count; n++) {
        fx_nodal_point *first = next;
        tensor G = ZERO_TENSOR;
        FX_EACH_INDEX(term, FX_ORIGIN, terms) {
            const double weight = shape[0][term.i[0]] * shape[1][term.i[1]] * shape[2][term.i[2]];
            if (weight == 0)
                continue;
            fx_index local = along[n].local;
            for (int a = 0; a < mesh->dim; a++)
                local.i[a] = fx_is_free(part, a) ? local.i[a] : term.i[a];
            *next = fx_point_moved(along[n], local);
            if (!is_point)
                G = tensor_axpy(G, weight, fx_point_jacobian(mesh, next));
            next++->weight *= weight;
        }
        for (const double measure = fx_part_measure(part, G); first < next; first++)
            first->weight *= measure;
    }
    return (size_t)(next - points);
}

size_t fx_weighted_points(const fx_mesh *mesh, const fx_part *part, fx_nodal_point *points) {
    if (!fx_is_sampled(mesh, part))
        return weigh_section(mesh, part, points);
    fx_integral integrals[FX_MAX_ELEMENT_NODES];
    fx_sum_samples(&(fx_quadrature){mesh, .integrand = unity}, part, false, integrals);
    const size_t count = fx_part_points(mesh, part, points);
    for (size_t n = 0; n < count; n++)
        points[n].weight = part->share * integrals[n].v[0];
    return count;
}
