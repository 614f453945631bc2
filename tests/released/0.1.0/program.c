/* A program of release 0.1.0, which calls each of its functions. A bar of Hooke's law with nu = 0
 * is pulled along its length, so each result is known. It prints those that are wrong. */
#include <flexy/flexy.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double L = 1.7, H = 0.3, E = 260, RHO = 2.3, P = 0.9;
static int faults;

static void expect(const char *what, double found, double wanted, double tolerance) {
    if (fabs(found - wanted) <= tolerance * fabs(wanted))
        return;
    printf("%s is %.12g, not %.12g\n", what, found, wanted);
    faults++;
}

static void bar(const flexy_point *point, const void *context, double X[3]) {
    X[0] = *(const double *)context * point->box[0] * (0.7 + 0.3 * point->box[0]);
    X[1] = H * point->box[1];
}

static bool count(flexy_state *state, void *calls) {
    (void)state;
    ++*(int *)calls;
    return true;
}

static double probe(flexy_state *state, flexy_quantity quantity, const flexy_place *place, int k) {
    double value[9];
    return flexy_probe(state, quantity, place, value, NULL) == FLEXY_OK ? value[k] : NAN;
}

static void check_model(const flexy_model *model) {
    int shape[3];
    const size_t nodes = flexy_node_count(model, shape);
    double mass = 0;
    for (size_t node = 0; node < nodes; node++)
        mass += flexy_node_mass(model, node);
    expect("the nodes along u", shape[0], 13, 0);
    expect("the mass", mass, RHO * L * H, 1e-12);
    expect("the end of the first row", flexy_node_point(model, 12).rest[0], L, 1e-14);
}

static void check_statics(flexy_state *state) {
    const flexy_place root = flexy_face(0, 0), tip = flexy_face(0, 1);
    int calls = 0;
    flexy_static_options options = flexy_static_defaults();
    options.steps = 3;
    options.observer = count;
    options.context = &calls;
    expect("the static status", flexy_solve_static(state, &options, NULL), FLEXY_OK, 0);
    expect("the reports", calls, 4, 0);
    expect("the load factor", flexy_time(state), 1, 0);
    expect("the instability", flexy_is_unstable(state), false, 0);
    expect("the steps", (double)flexy_work_done(state).steps, 3, 0);
    expect("the stretch", probe(state, FLEXY_DISPLACEMENT, &tip, 0), P * L / (E * H), 1e-9);
    expect("the last node's", flexy_displacement(state)[2 * 51], P * L / (E * H), 1e-9);
    expect("the stress", probe(state, FLEXY_STRESS, &tip, 0), P / H, 1e-9);
    expect("the reaction", probe(state, FLEXY_REACTION, &root, 0), -P, 1e-9);
    double force[2 * 52];
    flexy_internal_force(state, force);
    expect("a corner's force", force[0], P / 12, 1e-9);
}

/* Until its wave reaches the root, a sudden load gives the bar all of its impulse. */
static void check_motion(flexy_state *state) {
    const double period = 4 * L / sqrt(E / RHO);
    double frequency;
    expect("the modes' status", flexy_solve_modes(state, 1, &frequency, NULL, NULL), FLEXY_OK, 0);
    expect("the frequency", frequency, 1 / period, 1e-6);
    const double none[2 * 52] = {0};
    flexy_state_set(state, none, none);
    int calls = 0;
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.integrator = flexy_integrator_named("adams");
    options.end = period / 8;
    options.frames = 5;
    options.observer = count;
    options.context = &calls;
    expect("the motion's status", flexy_solve_dynamic(state, &options, NULL), FLEXY_OK, 0);
    expect("the frames", calls, 6, 0);
    expect("the momentum", probe(state, FLEXY_MOMENTUM, NULL, 0), P * options.end, 1e-2);
    expect("the root's speed", flexy_velocity(state)[0], 0, 0);
}

int main(void) {
    const flexy_support supports[] = {{.place = flexy_face(0, 0)},
                                      {.place = flexy_face(1, 0), .slides = {true}},
                                      {.place = flexy_face(1, 1), .slides = {true}}};
    const flexy_load loads[] = {{FLEXY_FORCE, flexy_face(0, 1), {{0.25 * P}}},
                                {FLEXY_TRACTION, flexy_face(0, 1), {{0.75 * P / H}}}};
    flexy_problem problem = flexy_problem_defaults();
    expect("the defaults",
           problem.method.scheme == flexy_schemes()[0] && problem.material.law == flexy_laws()[0] &&
               problem.method.alignment == flexy_alignments()[0] &&
               problem.method.rotation == flexy_extractors()[0] &&
               flexy_dynamic_defaults().integrator == flexy_integrators()[0],
           true, 0);
    problem.body = (flexy_body){.dim = 2, .map = {.function = bar, .context = &L}, .cells = {4, 1}};
    problem.material.law = flexy_law_named("hooke");
    problem.material.young = E;
    problem.material.density = RHO;
    problem.material.poisson = 0.5;
    problem.method.scheme = flexy_scheme_named("variational");
    problem.method.alignment = flexy_alignment_named("local");
    problem.method.rotation = flexy_extractor_named("svd");
    problem.method.degree = 3;
    problem.supports = supports;
    problem.support_count = 3;
    problem.loads = loads;
    problem.load_count = 2;

    flexy_model *model = NULL;
    flexy_error error;
    expect("the refusal", flexy_model_new(&problem, &model, &error), FLEXY_INVALID, 0);
    expect("its subject", strcmp(error.subject, "material.poisson"), 0, 0);
    problem.material.poisson = 0;
    flexy_state *still = NULL, *moving = NULL;
    if (flexy_model_new(&problem, &model, &error) || flexy_state_new(model, &still, &error) ||
        flexy_state_new(model, &moving, &error)) {
        puts(error.message);
        return 1;
    }
    check_model(model);
    check_statics(still);
    check_motion(moving);
    flexy_state_free(still);
    flexy_state_free(moving);
    flexy_model_free(model);
    return faults > 0;
}
