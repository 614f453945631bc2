/* A smooth field in both programs: Kelvin's, of a point force in an infinite linear solid, within a
 * block that the force lies outside. The block's faces are given the exact displacement. */
#include "bench/measure/stopwatch.h"
#include "bench/peers/calculix.h"
#include "bench/peers/contest.h"
#include "bench/peers/peers.h"

#include <gsl/gsl_qrng.h>
#include <stdlib.h>

enum { SAMPLES = 2000, MOST_CELLS = 20 };

static const double POISSON = 0.3, SIDE[3] = {1.3, 0.9, 0.7};
static const double SOURCE[3] = {-0.8, -0.3, 0.2}, FORCE[3] = {0.01, 0.02, -0.015};

/* u = ((3 - 4 nu) f + (f . n) n) / (16 pi mu (1 - nu) r), at the distance r along n. */
static void exact(const double box[3], double u[3]) {
    double d[3], square = 0, along = 0;
    for (int i = 0; i < 3; i++) {
        d[i] = SIDE[i] * box[i] - SOURCE[i];
        square += d[i] * d[i];
        along += FORCE[i] * d[i];
    }
    const double scale = (1 + POISSON) / (8 * M_PI * (1 - POISSON) * sqrt(square));
    for (int i = 0; i < 3; i++)
        u[i] = scale * ((3 - 4 * POISSON) * FORCE[i] + along * d[i] / square);
}

typedef void interpolant(void *field, const double box[3], double u[9]);

/* The relative root mean square, at Halton's points: the same for every mesh, and not at nodes,
 * where an error is smaller than elsewhere. */
static double field_error(interpolant *found, void *field) {
    gsl_qrng *halton = gsl_qrng_alloc(gsl_qrng_halton, 3);
    double wrong = 0, whole = 0;
    for (int k = 0; k < SAMPLES; k++) {
        double box[3], u[9] = {0}, right[3];
        gsl_qrng_get(halton, box);
        found(field, box, u);
        exact(box, right);
        for (int i = 0; i < 3; i++) {
            wrong += pow(u[i] - right[i], 2);
            whole += pow(right[i], 2);
        }
    }
    gsl_qrng_free(halton);
    return sqrt(wrong / whole);
}

static void block_map(const flexy_point *point, const void *context, double X[3]) {
    (void)context;
    for (int i = 0; i < 3; i++)
        X[i] = SIDE[i] * point->box[i];
}

static void face_move(const flexy_point *point, const void *context, double u[3]) {
    (void)context;
    exact(point->box, u);
}

static void probe(void *state, const double box[3], double u[9]) {
    const flexy_place place = {{true, true, true}, {box[0], box[1], box[2]}};
    if (flexy_probe(state, FLEXY_DISPLACEMENT, &place, u, NULL) != FLEXY_OK)
        u[0] = NAN;
}

static solution flexy_block_field(const mesh *grid) {
    const timing started = stopwatch_start();
    flexy_support faces[6];
    for (int f = 0; f < 6; f++)
        faces[f] = (flexy_support){flexy_face(f / 2, f % 2), .move.function = face_move};
    flexy_problem problem = flexy_problem_defaults();
    problem.body =
        (flexy_body){3, {.function = block_map}, {grid->cells[0], grid->cells[1], grid->cells[2]}};
    problem.material.poisson = POISSON;
    problem.method.degree = grid->degree;
    problem.method.alignment = flexy_alignment_named("classical");
    problem.supports = faces;
    problem.support_count = 6;
    const flexy_static_options options = flexy_static_defaults();
    flexy_model *model = NULL;
    flexy_state *state = NULL;
    const bool solved = flexy_model_new(&problem, &model, NULL) == FLEXY_OK &&
                        flexy_state_new(model, &state, NULL) == FLEXY_OK &&
                        flexy_solve_static(state, &options, NULL) == FLEXY_OK;
    const double seconds = stopwatch_read(started).cpu;
    const solution found = {solved ? field_error(probe, state) : NAN, seconds};
    flexy_state_free(state);
    flexy_model_free(model);
    return found;
}

static flexy_point point_at(const mesh *grid, site where) {
    flexy_point point = {0};
    for (int i = 0; i < 3; i++)
        point.box[i] = 0.5 * where.at[i] / grid->cells[i];
    return point;
}

static void position(const mesh *grid, site where, double X[3]) {
    const flexy_point point = point_at(grid, where);
    block_map(&point, NULL, X);
}

static void put_step(FILE *out, const mesh *grid) {
    fputs("*NSET, NSET=NODES\n", out);
    for (int node = 0; (node = calculix_next_node(grid, node));)
        fprintf(out, "%d\n", node);
    fputs("*STEP\n*STATIC\n*BOUNDARY\n", out);
    for (int node = 0; (node = calculix_next_node(grid, node));) {
        const site where = calculix_site(grid, node);
        bool is_outer = false;
        for (int i = 0; i < 3; i++)
            is_outer |= where.at[i] % (2 * grid->cells[i]) == 0;
        const flexy_point point = point_at(grid, where);
        double u[3];
        exact(point.box, u);
        /* One node is left free, or a job of one element would have no equations to start on. */
        for (int i = 0; i < 3 && is_outer && (node > 1 || grid->cells[0] > 1); i++)
            fprintf(out, "%d,%d,%d,%.12e\n", node, i + 1, i + 1, u[i]);
    }
    fputs("*NODE PRINT, NSET=NODES\nU\n*END STEP\n", out);
}

/* Of a trilinear or a serendipity brick, whose coordinates run from -1 to 1. */
static double shape_function(int degree, site node, const double s[3]) {
    double product = 1, sum = -2;
    bool is_corner = true;
    for (int i = 0; i < 3; i++) {
        const int sign = node.at[i] - 1;
        product *= sign ? (1 + sign * s[i]) / 2 : 1 - s[i] * s[i];
        sum += sign * s[i];
        is_corner &= sign != 0;
    }
    return degree == 2 && is_corner ? product * sum : product;
}

typedef struct {
    const mesh *grid;
    double (*u)[3];
} nodal_field;

static void interpolate(void *field, const double box[3], double u[9]) {
    const nodal_field *nodal = field;
    const mesh *grid = nodal->grid;
    site corner;
    double s[3];
    for (int i = 0; i < 3; i++) {
        corner.at[i] = 2 * (int)(box[i] * grid->cells[i]);
        s[i] = 2 * box[i] * grid->cells[i] - corner.at[i] - 1;
    }
    for (int a = 0; a < (grid->degree == 1 ? 8 : 20); a++)
        for (int i = 0; i < 3; i++)
            u[i] += shape_function(grid->degree, BRICK[a], s) *
                    nodal->u[calculix_node(grid, corner) + calculix_node(grid, BRICK[a]) - 1][i];
}

static solution calculix_block_field(const mesh *grid, const char *folder) {
    const calculix_answer answer =
        calculix_solve(&(calculix_problem){POISSON, position, put_step}, grid, folder);
    const solution found = {
        answer.u ? field_error(interpolate, &(nodal_field){grid, answer.u}) : NAN, answer.seconds};
    free(answer.u);
    return found;
}

json_t *kelvin_result(const char *folder, bool is_quick) {
    json_t *result = result_new(
        "kelvin", "How soon does each program find a smooth field of displacement?",
        "A linear 1.3 × 0.9 × 0.7 block with ν = 0.3 has its faces moved as in Kelvin's solution "
        "for a point force 0.85 from it. The error is the root mean square over the block, beside "
        "that solution's own. Flexy's time runs from building the model to the answer. CalculiX's "
        "is that of its process, less that of a job of one element. Both use one thread.");
    mesh meshes[MOST_CELLS];
    for (int n = 1; n <= MOST_CELLS; n++)
        meshes[n - 1] = (mesh){.cells = {n}, 1};
    for (mesh *grid = meshes; grid < meshes + MOST_CELLS; grid++)
        for (int i = 1; i < 3; i++) /* the cells are about cubes */
            grid->cells[i] = (int)lround(grid->cells[0] * SIDE[i] / SIDE[0]);
    const contest rules = {"the displacement field",
                           is_quick ? 1e-3 : 1e-4,
                           .target = NAN,
                           {{{"degree 4", 4}, {"degree 3", 3}, {"degree 5", 5}, {"degree 2", 2}},
                            {{"C3D20R", 2}, {"C3D20", 2}, {"C3D8", 1}, {"C3D8I", 1}}},
                           meshes,
                           is_quick ? 4 : MOST_CELLS,
                           .most_intervals = is_quick ? 8 : 24,
                           flexy_block_field,
                           calculix_block_field,
                           folder,
                           is_quick ? 4 : MOST_ROUNDS};
    const char *obstacle = calculix_prepare(folder);
    if (obstacle)
        result_error(result, obstacle);
    else
        contest_run(result, &rules);
    return result;
}
