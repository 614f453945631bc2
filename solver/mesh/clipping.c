/* A part is cut into small simplices, and each of those along the edge of each condition in turn.
 * That is exact for planes through straight elements; a curved edge becomes a broken line. */
#include "mesh/clipping.h"

#include <stdlib.h>

/* The conditions: each coordinate's value; its two ends; and the formula. */
enum { LOW = FX_COORDINATES, HIGH = 2 * FX_COORDINATES, FORMULA = 3 * FX_COORDINATES, CONDITIONS };

/* How often a simplex of each dimension is halved where a formula's edge crosses it. */
static const int HALVINGS[] = {0, 0, 6, 2};

typedef struct {
    int count, halvings;
    vector at[4]; /* in the element's reference coordinates */
} simplex;

typedef struct {
    fx_clipper *clipper;
    const fx_part *part;
    bool asks_formula;
    size_t points;
    double at[16][3], weight[16], measure;
} clipping;

static bool applies(const clipping *run, int condition) {
    const fx_clipper *clipper = run->clipper;
    return condition == FORMULA ? run->asks_formula
                                : (condition < LOW ? clipper->values : clipper->filter->ranges) >>
                                          condition % FX_COORDINATES &
                                      1;
}

/* Positive where the condition fails. */
static double excess(const clipping *run, int condition, vector at) {
    const fx_filter *filter = run->clipper->filter;
    const flexy_point point = fx_point_within(filter->mesh, run->part, at.v, NULL);
    if (condition == FORMULA)
        return fx_formula_holds(filter, &point) ? -1 : 1;
    const int c = condition % FX_COORDINATES;
    const double x = fx_coordinate(&point, c), near = filter->tolerance[c];
    if (condition < LOW) {
        const double gap = x - filter->low[c] - (run->clipper->above >> c & 1 ? 1.1 : -1.1) * near;
        return gap != 0 ? gap : -1e-9 * near;
    }
    const double gap = condition < HIGH ? filter->low[c] - x : x - filter->high[c];
    return fabs(gap) > 1e-3 * near ? gap : 0;
}

/* By false position, which for a formula's two values is bisection. */
static vector find_crossing(const clipping *run, int condition, vector in, vector out, double below,
                            double above) {
    vector at = in;
    for (int step = 0; step < (condition == FORMULA ? 24 : 6); step++) {
        at = vector_axpy(in, below / (below - above), vector_sub(out, in));
        const double here = excess(run, condition, at);
        if (fabs(here) < 1e-12 * (above - below))
            break;
        *(here < 0 ? &in : &out) = at;
        *(here < 0 ? &below : &above) = here;
    }
    return at;
}

static void add_samples(clipping *run, const simplex *piece) {
    fx_clipper *clipper = run->clipper;
    if (clipper->count + run->points > clipper->room) {
        fx_sample *larger = realloc(clipper->samples, (2 * clipper->room + 64) * sizeof *larger);
        clipper->failed |= !larger;
        if (!larger)
            return;
        clipper->samples = larger;
        clipper->room = 2 * clipper->room + 64;
    }
    vector edge[3] = {{{0}}};
    for (int k = 1; k < piece->count; k++)
        edge[k - 1] = vector_sub(piece->at[k], piece->at[0]);
    const tensor edges = tensor_transpose(tensor_of_rows(edge[0], edge[1], edge[2]));
    for (size_t q = 0; q < run->points; q++) {
        const vector at =
            vector_add(piece->at[0], tensor_apply(edges, vector_at(run->at[q], 3, 0)));
        tensor G;
        fx_point_within(clipper->filter->mesh, run->part, at.v, &G);
        const double measure =
            run->weight[q] * fx_span_measure(piece->count - 1, tensor_mul(G, edges));
        clipper->samples[clipper->count++] = (fx_sample){{at.v[0], at.v[1], at.v[2]}, measure};
        run->measure += measure;
    }
}

static void cut(clipping *run, simplex piece, int condition);

/* NOLINTBEGIN(misc-no-recursion): each split leaves fewer edges that cross */
static void halve(clipping *run, simplex piece) {
    int ends[2] = {0, 1};
    for (int pair = 0; pair < piece.count * piece.count; pair++) {
        const int i = pair / piece.count, j = pair % piece.count;
        if (vector_norm(vector_sub(piece.at[i], piece.at[j])) >
            vector_norm(vector_sub(piece.at[ends[0]], piece.at[ends[1]])))
            memcpy(ends, (const int[2]){i, j}, sizeof ends);
    }
    piece.halvings++;
    for (int side = 0; side < 2; side++) {
        simplex half = piece;
        half.at[ends[side]] = vector_scale(0.5, vector_add(piece.at[ends[0]], piece.at[ends[1]]));
        cut(run, half, FORMULA);
    }
}

static void split(clipping *run, simplex piece, int condition, const double over[4]) {
    int in = -1, out = -1;
    simplex face = {0};
    for (int k = 0; k < piece.count; k++) {
        in = over[k] < 0 ? k : in;
        out = over[k] > 0 ? k : out;
        if (over[k] == 0)
            face.at[face.count++] = piece.at[k];
    }
    if (in >= 0 && out >= 0 && condition == FORMULA && !face.count &&
        piece.halvings < HALVINGS[piece.count - 1]) {
        halve(run, piece);
    } else if (in >= 0 && out >= 0) {
        const vector crossing =
            find_crossing(run, condition, piece.at[in], piece.at[out], over[in], over[out]);
        for (int side = 0; side < 2; side++) {
            simplex half = piece;
            double left[4] = {over[0], over[1], over[2], over[3]};
            half.at[side ? in : out] = crossing;
            left[side ? in : out] = 0;
            split(run, half, condition, left);
        }
    } else if (out < 0 && condition >= LOW) {
        cut(run, piece, condition + 1);
    } else if (out < 0 && face.count > 0 && face.count == piece.count - 1) {
        cut(run, face, condition + 1);
    }
}

static void cut(clipping *run, simplex piece, int condition) {
    while (condition < CONDITIONS && !applies(run, condition))
        condition++;
    double over[4] = {0};
    for (int k = 0; condition < CONDITIONS && k < piece.count; k++)
        over[k] = excess(run, condition, piece.at[k]);
    if (condition < CONDITIONS)
        split(run, piece, condition, over);
    else
        add_samples(run, &piece);
}
/* NOLINTEND(misc-no-recursion) */

/* How many times each of its axes is divided. */
static int divisions(const fx_filter *filter, const fx_part *part, const fx_part_map *map,
                     int dim) {
    static const int FOR_CURVES[] = {1, 8, 8, 3};
    const vector one = fx_mapped(map, (const double[3]){0.11, 0.23, 0.37}),
                 other = fx_mapped(map, (const double[3]){0.61, 0.13, 0.07});
    tensor G[2];
    fx_point_within(filter->mesh, part, one.v, &G[0]);
    fx_point_within(filter->mesh, part, other.v, &G[1]);
    const tensor T = tensor_mul(G[0], map->axes),
                 change = tensor_mul(tensor_sub(G[1], G[0]), map->axes);
    const int for_shape =
        tensor_dot(change, change) > 1e-16 * tensor_dot(T, T) ? FOR_CURVES[dim] : 1;
    const int for_degree =
        flexy_is_simplex(part->block->shape) || dim == 0 ? 1 : (part->block->degree + 1) / 2;
    return for_shape > for_degree ? for_shape : for_degree;
}

/* Kuhn's simplex that steps along the axes in one of their orders. A simplex is the part of the
 * cube in which the coordinates descend. */
static bool kuhn_simplex(const fx_part *part, const fx_part_map *map, int n, fx_index corner,
                         int order, simplex *piece) {
    static const int STEPS[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const bool is_simplex = flexy_is_simplex(part->block->shape);
    for (int k = 0; k < piece->count; k++) {
        if (k > 0)
            corner.i[STEPS[order][k - 1]]++;
        double own[3];
        for (int a = 0; a < 3; a++)
            own[a] = (double)(corner.i[a] - (is_simplex && a < 2 ? corner.i[a + 1] : 0)) / n;
        if (own[0] < 0 || own[1] < 0)
            return false;
        piece->at[k] = fx_mapped(map, own);
    }
    return true;
}

double fx_clip(fx_clipper *clipper, const fx_part *part) {
    static const flexy_shape PIECES[] = {FLEXY_VERTEX, FLEXY_LINE, FLEXY_TRIANGLE,
                                         FLEXY_TETRAHEDRON};
    const int dim = fx_part_dim(part), left = dim - __builtin_popcount(clipper->values);
    clipper->count = 0;
    if (left < 0)
        return 0;
    const fx_part_map map = fx_map_of(part);
    const int coarse = divisions(clipper->filter, part, &map, dim),
              for_shape =
                  coarse > 1 && left < dim ? 2 * coarse : coarse; /* a section has few samples */
    clipping run = {
        clipper, part,
        !fx_formula_holds_whole(clipper->filter, part, fx_overlap_of(clipper->filter, part))};
    const int for_formula = run.asks_formula ? fx_formula_steps(clipper->filter, part) : 1,
              n = for_formula > for_shape ? for_formula : for_shape;
    run.points = flexy_rule(PIECES[left],
                            run.asks_formula          ? 2
                            : left < 3                ? 6
                            : n > part->block->degree ? 2
                                                      : 5,
                            run.at, run.weight);
    const fx_index cells = {{dim > 0 ? n : 1, dim > 1 ? n : 1, dim > 2 ? n : 1}};
    FX_EACH_INDEX(cell, FX_ORIGIN, cells) {
        for (int order = 0; order < (dim == 3 ? 6 : dim == 2 ? 2 : 1); order++) {
            simplex piece = {dim + 1};
            if (kuhn_simplex(part, &map, n, cell, order, &piece))
                cut(&run, piece, 0);
        }
    }
    return run.measure;
}
