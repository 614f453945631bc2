/* Loads per current area, lumped at the samples of the outer faces. With a the outward area:
 * pressure is -p a; wind (6.89) is (a.W) a/|a| where a.W < 0; and friction (6.88) is -alpha times
 * the sliding velocity, on the area that faces the floor. */
#include "load/integrals.h"
#include "load/live.h"

typedef struct {
    flexy_load_kind kind;
    int up; /* the last axis */
    fx_index at;
    size_t node;
    double weight;
    tensor basis; /* as it is now */
    vector area, value, sliding;
} site;

/* An integrated load takes the value that gives its integral on the rest shape. A shape function's
 * negative part can reverse that, and with it the side that a wind blows on, which this returns. */
static double find_value(const fx_grid *grid, const fx_patch *face, fx_pose pose, fx_index sample,
                         site *s) {
    fx_integrals *integrals = &pose.integrals[face->number];
    if (!fx_integrals_update(integrals, grid, face, pose.clock.time)) {
        s->value = fx_patch_value(grid, face, pose.clock, s->node);
        return 1;
    }
    const size_t own = fx_span_sample(&face->span, sample);
    const double area = s->weight * fx_place_measure(&face->place, fx_sample_basis(grid, sample));
    const double ramp = fx_clock_ramp(pose.clock, &face->load->value);
    s->value = vector_scale(area > 0 ? ramp / area : 0, fx_integrals_at(integrals, own));
    return copysign(1, integrals->sample[own].v[3]);
}

/* False where the load does not act. */
static bool find_site(const fx_grid *grid, const fx_patch *face, fx_pose pose, fx_index sample,
                      site *s) {
    *s = (site){.kind = face->load->kind, .up = grid->dim - 1, .at = fx_sample_node(grid, sample)};
    s->node = fx_grid_node(grid, s->at);
    s->weight = fx_place_weight(grid, &face->place, sample);
    const double side = find_value(grid, face, pose, sample, s);
    if (s->kind == FLEXY_FLOOR &&
        (s->value.v[1] == 0 || fx_depth_under(grid, pose, s->node, s->value.v[0]) < 0))
        return false;
    s->basis = tensor_add(fx_sample_basis(grid, sample), fx_sample_slopes(grid, sample, pose.u));
    s->area = vector_scale(s->weight, fx_face_area(grid, &face->place, s->basis));
    s->sliding = vector_at(pose.v, grid->dim, s->node);
    s->sliding.v[s->up] = 0;
    if (s->kind == FLEXY_FLOOR)
        return s->area.v[s->up] < 0;
    return s->kind != FLEXY_WIND || !(side * vector_dot(s->area, s->value) >= 0);
}

static vector site_force(const site *s) {
    const vector a = s->area;
    if (s->kind == FLEXY_WIND)
        return vector_scale(vector_dot(a, s->value) / vector_norm(a), a);
    if (s->kind == FLEXY_FLOOR)
        return vector_scale(s->value.v[1] * a.v[s->up], s->sliding);
    return vector_scale(-s->value.v[0], a);
}

/* Its change when the area changes by da. */
static vector site_variation(const site *s, vector da) {
    if (s->kind != FLEXY_WIND) { /* these two are linear in the area */
        site changed = *s;
        changed.area = da;
        return site_force(&changed);
    }
    const vector n = vector_scale(1 / vector_norm(s->area), s->area);
    const vector across = vector_step(da, -vector_dot(n, da), n);
    return vector_step(vector_scale(vector_dot(da, s->value), n), vector_dot(n, s->value), across);
}

void fx_surface_add(const fx_live_loads *loads, fx_pose pose, double *f) {
    for (size_t p = 0; p < loads->face_count; p++) {
        const fx_patch *face = &loads->faces[p];
        FX_EACH_INDEX(sample, face->span.sample_low, face->span.sample_high) {
            site s;
            if (find_site(loads->grid, face, pose, sample, &s))
                vector_deposit(f, loads->grid->dim, s.node, site_force(&s));
        }
    }
}

/* The columns for the nodes whose motion changes the basis along one axis of the face. */
static void add_columns(const fx_grid *grid, const fx_patch *face, const site *s, int axis,
                        const fx_sample *stencil, double share, const fx_row *row) {
    for (int k = 0; k < grid->dim; k++) {
        tensor varied = s->basis; /* the area is linear in each column */
        for (int i = 0; i < 3; i++)
            varied.m[i][axis] = i == k;
        const vector df =
            site_variation(s, vector_scale(s->weight, fx_face_area(grid, &face->place, varied)));
        fx_index neighbour = s->at;
        neighbour.i[axis] += stencil->first;
        for (int tap = 0; tap < stencil->count; tap++, neighbour.i[axis]++)
            fx_row_add(row, neighbour, k, vector_scale(-share * stencil->slope[tap], df));
    }
}

void fx_surface_tangent(const fx_live_loads *loads, fx_pose pose, double by_displacement,
                        double by_velocity, fx_matrix *K) {
    const fx_grid *grid = loads->grid;
    for (size_t p = 0; p < loads->face_count; p++) {
        const fx_patch *face = &loads->faces[p];
        FX_EACH_INDEX(sample, face->span.sample_low, face->span.sample_high) {
            site s;
            if (!find_site(grid, face, pose, sample, &s))
                continue;
            const fx_row row = fx_matrix_row(K, s.at);
            for (int a = 0; a < grid->dim; a++)
                if (!face->place.pinned[a])
                    add_columns(grid, face, &s, a, &grid->axis[a].sample[sample.i[a]],
                                by_displacement, &row);
            for (int k = 0; s.kind == FLEXY_FLOOR && k < s.up; k++) {
                s.sliding = vector_unit(k);
                fx_row_add(&row, s.at, k, vector_scale(-by_velocity, site_force(&s)));
            }
        }
    }
}
