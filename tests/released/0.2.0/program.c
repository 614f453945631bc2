/* A program of release 0.2.0, which calls what that release added. A bar of two materials with
 * nu = 0 is pulled along its length, so each result is known. It prints those that are wrong. */
#include <flexy/flexy.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double A = 0.7, L = 1.9, H = 0.04, SOFT = 30, STIFF = 110, P = 0.05;
static const flexy_selection ROOT = {sizeof ROOT, "root"};
static const flexy_selection TIP = {sizeof TIP, .rest = {{true, 1.9, 1.9}}};
static const flexy_selection OUTER = {sizeof OUTER, .rest = {{true, 0.7, 1.9}}};
static int faults;

static void expect(const char *what, double found, double wanted, double tolerance) {
    if (fabs(found - wanted) <= tolerance * fabs(wanted))
        return;
    printf("%s is %.12g, not %.12g\n", what, found, wanted);
    faults++;
}

static double at_tip(flexy_state *state, flexy_quantity quantity) {
    double value[9];
    return flexy_probe_selection(state, quantity, NULL, &TIP, value, NULL) ? NAN : value[0];
}

static double stretch_under(double force) {
    return force / H * (A / SOFT + (L - A) / STIFF);
}

static bool watch(const flexy_state *state, const flexy_progress *progress, void *calls) {
    (void)state;
    *(int *)calls += strcmp(progress->task, "statics") == 0;
    return true;
}

static void check_statics(const flexy_model *model, flexy_state *state) {
    flexy_shape shape;
    expect("the elements", (double)flexy_element_count(model), 2, 0);
    expect("their nodes", (double)flexy_element_nodes(model, 1, &shape, NULL), 25, 0);
    expect("their shape", shape, FLEXY_QUADRILATERAL, 0);
    expect("a corner", flexy_node_point(model, flexy_corner_node(model, 4)).rest[0], A, 1e-14);
    int calls = 0;
    flexy_set_monitor(state, watch, &calls);
    const flexy_static_options options = flexy_static_defaults();
    expect("the static status", flexy_solve_static(state, &options, NULL), FLEXY_OK, 0);
    flexy_set_monitor(state, NULL, NULL);
    expect("the monitor's use", calls > 0, true, 0);
    expect("the stretch", at_tip(state, FLEXY_DISPLACEMENT), stretch_under(P), 1e-8);
    expect("the stress", at_tip(state, FLEXY_VON_MISES), P / H, 1e-8);
    expect("the reaction", flexy_balances(state)->reaction[0], -P, 1e-8);
    expect("the lack of warnings", flexy_warning_at(state, 0) == NULL, true, 0);
}

static void check_path(flexy_state *state) {
    flexy_path_options options = flexy_path_defaults();
    options.factor = 1.5;
    expect("the path's status", flexy_solve_path(state, &options, NULL), FLEXY_OK, 0);
    expect("its end", at_tip(state, FLEXY_DISPLACEMENT), stretch_under(1.5 * P), 1e-7);
}

/* The second stage takes the first load away. */
static void check_stages(const flexy_problem *problem) {
    const flexy_stage stages[] = {{FLEXY_RAMP}, {FLEXY_RAMP, .loads = (const bool[]){false, true}}};
    const flexy_static_options options = flexy_static_defaults();
    flexy_model *models[2] = {0};
    flexy_state *states[2] = {0};
    for (int s = 0; s < 2; s++) {
        const bool is_solved = !flexy_stage_new(problem, &stages[s], s ? states[0] : NULL,
                                                &models[s], &states[s], NULL) &&
                               !flexy_solve_static(states[s], &options, NULL);
        expect("a stage's stretch", is_solved ? at_tip(states[s], FLEXY_DISPLACEMENT) : NAN,
               stretch_under(s ? 0.75 * P : P), 1e-8);
    }
    for (int s = 0; s < 2; s++) {
        flexy_state_free(states[s]);
        flexy_model_free(models[s]);
    }
}

/* Euler's column, of the soft material alone. */
static void check_buckling(flexy_problem problem) {
    problem.material = problem.materials[0];
    problem.material_count = 0;
    problem.loads = &(flexy_load){FLEXY_FORCE, .value = {{-P}}, .selection = &TIP};
    problem.load_count = 1;
    flexy_model *model = NULL;
    flexy_state *state = NULL;
    double factor = NAN;
    if (!flexy_model_new(&problem, &model, NULL) && !flexy_state_new(model, &state, NULL))
        flexy_solve_buckling(state, 1, &factor, NULL, NULL);
    expect("the buckling load", factor * P, pow(acos(0) / L, 2) * SOFT * pow(H, 3) / 12, 2e-3);
    flexy_state_free(state);
    flexy_model_free(model);
}

int main(void) {
    const double rest[] = {0, 0, A, 0, L, 0, 0, H, A, H, L, H};
    const flexy_block quads = {FLEXY_QUADRILATERAL, 1, 2, (const size_t[]){0, 1, 3, 4, 1, 2, 4, 5}};
    const flexy_region root = {"root", {FLEXY_LINE, 1, 1, (const size_t[]){0, 3}}};
    const flexy_arrays mesh = {6, 1, 1, rest, &quads, &root};
    const flexy_load loads[] = {{FLEXY_FORCE, .value = {{0.25 * P}}, .selection = &TIP},
                                {FLEXY_TRACTION, .value = {{0.75 * P / H}}, .selection = &TIP}};
    flexy_problem problem = flexy_problem_defaults();
    problem.material.poisson = 0;
    flexy_material materials[] = {problem.material, problem.material};
    materials[0].young = SOFT;
    materials[1].young = STIFF;
    materials[1].selection = &OUTER;
    problem.body.mesh = &mesh;
    problem.method.degree = 4;
    problem.method.solver = FLEXY_SOLVER_DIRECT;
    problem.materials = materials;
    problem.material_count = 2;
    problem.supports = &(flexy_support){.selection = &ROOT};
    problem.support_count = 1;
    problem.loads = loads;
    problem.load_count = 2;

    flexy_model *model = NULL;
    flexy_state *still = NULL, *followed = NULL;
    flexy_error error;
    if (flexy_model_new(&problem, &model, &error) || flexy_state_new(model, &still, &error) ||
        flexy_state_new(model, &followed, &error)) {
        puts(error.message);
        return 1;
    }
    check_statics(model, still);
    check_path(followed);
    check_stages(&problem);
    check_buckling(problem);
    flexy_state_free(still);
    flexy_state_free(followed);
    flexy_model_free(model);
    return faults > 0;
}
