/* The beam in both programs. Under NLGEOM, CalculiX's elastic material is St Venant and
 * Kirchhoff's. The load goes on in one increment, which is its fastest way. */
#include "bench/measure/stopwatch.h"
#include "bench/peers/calculix.h"
#include "bench/peers/contest.h"
#include "bench/peers/peers.h"
#include "reports/table.h"

#include <stdlib.h>

/* A fine mesh in each program must come within a fifth of the goal. */
static const double GOAL = 1e-3, CONFIRMED_TO = 2e-4;

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
static const int LENGTHWISE[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48};
static const int SECTIONS[][2] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}};
static const double GRADINGS[] = {1.5, 2, 2.5, 3, 1};

static solution flexy_beam(const mesh *grid) {
    const timing started = stopwatch_start();
    const flexy_problem problem = beam_problem(grid);
    flexy_static_options options = flexy_static_defaults();
    options.tolerance = BEAM_NEWTON_TOLERANCE;
    flexy_model *model = NULL;
    flexy_state *state = NULL;
    const bool solved = flexy_model_new(&problem, &model, NULL) == FLEXY_OK &&
                        flexy_state_new(model, &state, NULL) == FLEXY_OK &&
                        flexy_solve_static(state, &options, NULL) == FLEXY_OK;
    const double deflection = solved ? beam_deflection(state) : NAN;
    flexy_state_free(state);
    flexy_model_free(model);
    return (solution){beam_error(deflection), stopwatch_read(started).cpu};
}

static void position(const mesh *grid, site where, double X[3]) {
    X[0] = mesh_station(grid, where.at[0] / 2.0);
    X[1] = 0.5 * where.at[1] / grid->cells[1];
    X[2] = 0.5 * where.at[2] / grid->cells[2];
}

/* The integral of a node's shape function over the tip: its share of the load, and of the mean. */
static double tip_share(const mesh *grid, int node) {
    const site where = calculix_site(grid, node);
    const int *at = where.at;
    double share = grid->degree == 1 ? 1.0 / 4 : (at[1] + at[2]) % 2 ? 1.0 / 3 : -1.0 / 12;
    for (int a = 1; a < 3; a++)
        share *=
            (at[a] % 2 || at[a] == 0 || at[a] == 2 * grid->cells[a] ? 1.0 : 2.0) / grid->cells[a];
    return at[0] == 2 * grid->cells[0] ? share : 0;
}

static void put_section(FILE *out, const mesh *grid, const char *name, int station) {
    fprintf(out, "*NSET, NSET=%s\n", name);
    for (int node = 0; (node = calculix_next_node(grid, node));)
        if (calculix_site(grid, node).at[0] == station)
            fprintf(out, "%d\n", node);
}

/* Its second control is Flexy's test: the largest update over the largest displacement. The first,
 * on the residual, keeps its default; without that it can stop while it is far from converged. */
static void put_step(FILE *out, const mesh *grid) {
    put_section(out, grid, "WALL", 0);
    put_section(out, grid, "TIP", 2 * grid->cells[0]);
    fprintf(out,
            "*BOUNDARY\nWALL,1,3\n*STEP, NLGEOM, INC=100\n*CONTROLS, PARAMETERS=FIELD\n0.005,%.1e\n"
            "*STATIC\n1.0,1.0\n*CLOAD\n",
            BEAM_NEWTON_TOLERANCE);
    for (int node = 0; (node = calculix_next_node(grid, node));)
        if (tip_share(grid, node) != 0)
            fprintf(out, "%d,2,%.12e\n", node, -BEAM_LOAD * tip_share(grid, node));
    fputs("*NODE PRINT, NSET=TIP\nU\n*END STEP\n", out);
}

static solution calculix_beam(const mesh *grid, const char *folder) {
    const calculix_answer answer =
        calculix_solve(&(calculix_problem){BEAM_POISSON, position, put_step}, grid, folder);
    double deflection = answer.u ? 0 : NAN;
    for (int node = 0; answer.u && (node = calculix_next_node(grid, node));)
        deflection -= tip_share(grid, node) * answer.u[node][1];
    free(answer.u);
    return (solution){beam_error(deflection), answer.seconds};
}

static bool confirms_reference(json_t *result, const char *name, solution fine) {
    result_check(result, name, fine.error, 0, CONFIRMED_TO,
                 isnan(fine.error)            ? ERROR
                 : fine.error <= CONFIRMED_TO ? PASS
                                              : FAIL,
                 isnan(fine.error) ? "the program found no solution on a fine mesh"
                                   : "a fine mesh gives the reference, so both solve one problem");
    return fine.error <= CONFIRMED_TO;
}

/* If only finer meshes of the same section had to meet the goal, CalculiX would win with this one.
 * Its error grows when it is cut in two both ways, so the search does not count it. */
static void compete(json_t *result, const contest *rules) {
    const mesh ours = {"degree 3", 3, {5, 1, 1}, 2}, theirs = {"C3D8I", 1, {16, 1, 1}, 1.5};
    contest_run(result, rules);
    const bool is_reached =
        flexy_beam(&ours).error <= GOAL && calculix_beam(&theirs, rules->folder).error <= GOAL;
    target_row(table_named(result, "targets"), "the same, with C3D8I on 16 × 1 × 1 cells allowed",
               is_reached ? contest_heat(rules, &ours, &theirs) : (ratio){NAN, NAN, NAN}, NAN,
               true);
}

json_t *cantilever_result(const char *folder) {
    json_t *result = result_new(
        "cantilever", "How soon does each program find a cantilever's deflection to 0.1%?",
        "A 10 × 1 × 1 beam of St Venant-Kirchhoff material, ν = 0.3, under a dead tip load with "
        "PL²/EI = 2, applied in one step. Both programs iterate until the update is within 1e-4 of "
        "the displacement, on one thread. Flexy's time runs from building the model to the answer. "
        "CalculiX's is that of its process, less that of a job of one element.");
    mesh meshes[COUNT(GRADINGS) * COUNT(SECTIONS) * COUNT(LENGTHWISE)];
    for (int k = 0; k < COUNT(meshes); k++) {
        const int *section = SECTIONS[k / COUNT(LENGTHWISE) % COUNT(SECTIONS)];
        meshes[k] = (mesh){.cells = {LENGTHWISE[k % COUNT(LENGTHWISE)], section[0], section[1]},
                           GRADINGS[k / COUNT(LENGTHWISE) / COUNT(SECTIONS)]};
    }
    const contest rules = {"tip deflection",
                           GOAL,
                           .target = 8,
                           {{{"degree 3", 3}, {"degree 2", 2}, {"degree 4", 4}, {"degree 5", 5}},
                            {{"C3D8I", 1}, {"C3D20R", 2}, {"C3D20", 2}, {"C3D8R", 1}}},
                           meshes,
                           COUNT(meshes),
                           .most_intervals = 48,
                           flexy_beam,
                           calculix_beam,
                           folder,
                           MOST_ROUNDS};
    const char *obstacle = calculix_prepare(folder);
    if (obstacle)
        result_error(result, obstacle);
    else if (confirms_reference(result, "reference.calculix",
                                calculix_beam(&(mesh){"C3D20R", 2, {16, 4, 4}, 3}, folder)) &&
             confirms_reference(result, "reference.flexy",
                                flexy_beam(&(mesh){"degree 4", 4, {12, 2, 2}, 3})))
        compete(result, &rules);
    return result;
}
