#include "cases/harness/harness.h"
#include "reference/wave.h"

/* Small enough to be linear, to 1e-12. */
static const double AMPLITUDE = 1e-6;
static const box_shape BOX = {{0, 0, 0}, {1, 2, 2}};

typedef struct {
    bool shear, oblique;
    double damping;
} wave;

static const char *letter(const wave *kind) {
    return kind->shear ? "s" : "p";
}

static double true_speed(const wave *kind) {
    return (kind->shear ? shear_wave_speed : pressure_wave_speed)(solid_constants(1, 0.3), 1);
}

/* An oblique wave repeats once along each side of the box. Returns the wave number. */
static double wave_vector(const wave *kind, int dim, double k[3]) {
    for (int i = 0; i < 3; i++)
        k[i] = i == 0 || (kind->oblique && i < dim) ? 2 * M_PI / BOX.high[i] : 0;
    return hypot(k[0], hypot(k[1], k[2]));
}

static void fill_wave(test_body *body, const wave *kind) {
    double k[3];
    const double number = wave_vector(kind, body->dim, k);
    const double across[3] = {-k[1] - k[2], k[0], body->dim == 3 ? k[0] : 0};
    const case_run *t = body->run; /* a plug-in's wave must stand clear of its noise */
    const double amplitude = t->plugin ? 0.1 * cbrt(plugin_accuracy(t)) : AMPLITUDE;
    double *u = body->spare;
    for (size_t node = 0; node < body->nodes; node++) {
        const flexy_point X = flexy_node_point(body->model, node);
        const double phase = k[0] * X.rest[0] + k[1] * X.rest[1] + k[2] * X.rest[2];
        for (int i = 0; i < (body->dim == 3 ? 3 : 2); i++)
            *u++ = amplitude * (kind->shear ? across[i] : k[i]) / number * cos(phase + 1);
    }
}

static double true_frequency(const wave *kind, int dim) {
    double k[3];
    return true_speed(kind) * wave_vector(kind, dim, k);
}

/* A periodic body at rest in the shape of the wave, which is also in its spare vector. */
static test_body wavy_body(case_run *t, refinement_level at) {
    const wave *kind = at.context;
    const int across = kind->oblique ? at.n : 1;
    flexy_problem problem = box_problem(&BOX, (cells){at.dim, {at.n, across, across}}, at.method);
    problem.body.plane_stress = false;
    for (int a = 0; a < at.dim; a++)
        problem.body.periodic[a] = true;
    problem.material.damping = kind->damping;
    test_body body = test_body_new(t, &problem);
    fill_wave(&body, kind);
    flexy_state_set(body.state, body.spare, NULL);
    return body;
}

static double mass_product(const test_body *body, const double *a, const double *b) {
    double sum = 0;
    for (size_t dof = 0; dof < body->dofs; dof++)
        sum += flexy_node_mass(body->model, dof / (size_t)body->dim) * a[dof] * b[dof];
    return sum;
}

/* What is left of it after a quarter of its true period. */
static double amplitude_left(case_run *t, refinement_level at) {
    const wave *kind = at.context;
    test_body body = wavy_body(t, at);
    /* Fixed steps, since a tolerance is relative to the body and would not see so small a wave. */
    int shape[3];
    flexy_node_count(body.model, shape);
    flexy_dynamic_options options = flexy_dynamic_defaults();
    options.end = M_PI_2 / true_frequency(kind, at.dim);
    options.frames = 1;
    options.step = options.end / (20 + 2 * shape[0]);
    test_body_move(&body, &options);
    const double left = mass_product(&body, body.spare, flexy_displacement(body.state)) /
                        mass_product(&body, body.spare, body.spare);
    test_body_free(&body);
    return left;
}

/* Over the true speed. */
static double speed_ratio(case_run *t, refinement_level at) {
    return acos(amplitude_left(t, at)) / M_PI_2;
}

/* By Rayleigh's quotient, which takes one force and so can afford fine grids in 3D. */
static double speed_error(case_run *t, refinement_level at) {
    test_body body = wavy_body(t, at);
    const double *u = flexy_displacement(body.state), *f = test_body_force(&body);
    double work = 0;
    for (size_t dof = 0; dof < body.dofs; dof++)
        work -= f[dof] * u[dof];
    const double omega = sqrt(work / mass_product(&body, u, u));
    test_body_free(&body);
    return omega / true_frequency(at.context, at.dim) - 1;
}

static double fast_shear(void) {
    return true_speed(&(wave){.shear = false}) / true_speed(&(wave){.shear = true});
}

static const variant ORIGINAL_NAVIER = {.name = "original-navier",
                                        .pen = {"original, navier", VERMILION, 9},
                                        .scheme = "original",
                                        .options = {.interior = FLEXY_NAVIER}};

static void dispersion(case_run *t, json_t *table, json_t *figure, const wave *kind) {
    static const int NODES[] = {4, 6, 8, 16, 32};
    json_t *panel =
        figure_plot(figure, kind->shear ? "S wave" : "P wave", (axis){"Nodes a wavelength", LOG2},
                    (axis){"Speed / exact", LINEAR});
    json_t *exact = panel_series(panel, EXACT, LINE);
    series_point(exact, NODES[0], 1);
    series_point(exact, NODES[COUNT(NODES) - 1], 1);
    EACH_VARIANT(scheme, &DEGREE[2], &DEGREE[1], &NODAL, &ORIGINAL) {
        json_t *series = panel_series(panel, scheme->pen, MARKED_LINE);
        const double limit = kind->shear && scheme == &ORIGINAL ? fast_shear() : 1;
        const int degree = scheme == &DEGREE[2] ? 2 : 1;
        double gap = 0;
        for (int k = 0; k < COUNT(NODES); k++) {
            const double ratio =
                speed_ratio(t, (refinement_level){scheme, 2, NODES[k] / degree, kind});
            table_row(table, "%s %s %d %.6f", kind->shear ? "S" : "P", scheme->pen.label, NODES[k],
                      ratio);
            series_point(series, NODES[k], ratio);
            gap = larger(gap, fabs(ratio - limit * chain_dispersion(NODES[k])));
        }
        if (degree == 1)
            check_below(t, TEXT("dispersion.%s.%s", letter(kind), scheme->name), gap, 1e-6,
                        "along an axis the grid is a chain of masses: sin(kh/2) / (kh/2)");
    }
}

static void oblique(case_run *t, const wave *kind) {
    const refinement_report errors = refinement_report_new(
        t, TEXT("%s-speed", letter(kind)),
        TEXT("The relative error in the speed of an oblique %s wave.", kind->shear ? "S" : "P"),
        "Cells each way, n", "Error of speed");
    EACH_VARIANT(scheme, &DEGREE[1], &DEGREE[2], &NODAL, &ORIGINAL, &ORIGINAL_NAVIER) {
        const int order = scheme == &DEGREE[2] ? 4 : 2;
        for (int dim = 2; dim <= 3; dim++) {
            case_part(t, dim == 2 ? ALWAYS : UNLESS_QUICK);
            const int first = (dim == 2 ? 16 : 8) / order;
            const refinement_result found =
                run_refinement(t, errors, (refinement){scheme, dim, first, 4, speed_error, kind});
            const phrase name = phrase_of("%s.%s.%dd", letter(kind), scheme->name, dim);
            if (kind->shear && scheme == &ORIGINAL)
                check_near(t, TEXT("stalls.%s", name.text), 1 + found.finest, fast_shear(), 2e-3,
                           "the P speed, less a dispersion of (kh)²/24 on 32 cells or more");
            else
                check_order(t, TEXT("order.%s", name.text), found, order, order + 0.5,
                            "a frequency converges at twice the degree");
            if (scheme == &DEGREE[2] || scheme == (kind->shear ? &ORIGINAL_NAVIER : &DEGREE[1]))
                series_slope(found.series, order, order == 2);
        }
    }
    case_part(t, ALWAYS);
}

static void too_fast(case_run *t) {
    enum { N = 4 };
    EACH_VARIANT(scheme, &SIMPLIFIED, &ORIGINAL) {
        for (int dim = 2; dim <= 3; dim++) {
            const wave kind = {.shear = true, .oblique = true};
            const double ratio =
                speed_ratio(t, (refinement_level){scheme, dim, N, &kind}) / chain_dispersion(N);
            check_near(t, TEXT("too-fast.s.%s.%dd", scheme->name, dim), ratio, fast_shear(), 1e-6,
                       "(λ+2μ)∇²U carries every wave at the P speed; dispersion is taken out");
            if (scheme == &ORIGINAL && dim == 2)
                FINDING(t,
                        "The thesis's interior force, (λ+2μ)∇²U, is right for P waves, which have "
                        "no curl. It carries S waves at the P speed too, %.3f times too fast. The "
                        "curl vanishes at the aligned point, but its derivative does not.",
                        ratio);
        }
    }
}

/* The viscous stress is D times the strain rate: Hooke's law with λ = 0 and μ = D/2. */
static void damped(case_run *t, wave kind) {
    enum { N = 8 };
    kind.damping = 0.1;
    const double exact = true_frequency(&kind, 2), omega = exact * chain_dispersion(N);
    const double k = omega / true_speed(&kind), decay = kind.damping * k * k / (kind.shear ? 4 : 2);
    EACH_VARIANT(scheme, &DEGREE[1], &NODAL) {
        for (int dim = 2; dim <= 3; dim++)
            check_near(t, TEXT("damped.%s.%s.%dd", letter(&kind), scheme->name, dim),
                       amplitude_left(t, (refinement_level){scheme, dim, N, &kind}),
                       damped_amplitude(omega, decay, M_PI_2 / exact), 1e-6,
                       "a damped oscillator, with the wave number that a chain of masses has");
    }
}

static void run(case_run *t) {
    const char *caption = "The speed of waves along an axis of the grid, over the exact one. "
                          "Degree 1 and nodal coincide, and so does original for P waves.";
    json_t *table =
        table_new(t->result, "dispersion", caption,
                  "wave:Wave|method:Method|nodes:Nodes a wavelength|speed:Speed / exact");
    json_t *figure = figure_new(t->result, "dispersion-plot", caption, 2);
    for (int shear = 0; shear <= 1; shear++) {
        dispersion(t, table, figure, &(wave){.shear = shear});
        oblique(t, &(wave){.shear = shear, .oblique = true});
        damped(t, (wave){.shear = shear});
    }
    too_fast(t);
    FINDING(t, "One switch mends it: with interior: navier, and nothing else changed, original "
               "carries both waves at their true speeds, as nodal and variational do.");
}

static void test_plugin(case_run *t) {
    const variant own = plugin_variant(t, 2);
    if (own.options.scheme->reach > 0) /* it cannot see across a periodic seam */
        return;
    for (int shear = 0; shear <= 1; shear++) {
        const wave kind = {.shear = shear, .oblique = true};
        EACH_PLUGIN_DIM(t, dim) {
            plugin_part(t, dim);
            const int first = (dim == 2 ? 8 : 4) / (own.options.degree ? 2 : 1);
            const refinement_result found = run_refinement(
                t,
                plugin_refinement_report(t, TEXT("%s-speed", letter(&kind)),
                                         "The error of an oblique wave's speed.",
                                         "Cells a wavelength, n", "Relative error"),
                (refinement){&own, dim, first, 4, speed_error, &kind, .has_limit = true});
            /* The grid's dispersion is no fault of the material: linear tetrahedra have 1.4% left.
             */
            const bool converges = found.trend.behaviour == MONOTONE && found.trend.order > 0.8;
            const double error = converges ? found.trend.extrapolated : found.finest,
                         speed = true_speed(&kind);
            const deviation gap = {
                fabs(error),
                phrase_of("as the grid is refined, the speed of an oblique %s wave %.80s",
                          shear ? "shear" : "pressure",
                          both_values((1 + error) * speed, speed).text)};
            promise_below(t, FLEXY_HOOKEAN, TEXT("speed.%s.%dd", letter(&kind), dim), gap, 0.01,
                          "from 32 nodes a wavelength, the limit is known to a fraction of 1%");
        }
    }
}

const verification_case waves_case = {
    .name = "waves",
    .question = "Do pressure and shear waves travel at their own speeds?",
    .setup = "A box of sides 1, 2 and 2 is periodic along every axis; in 2D it is in plane strain. "
             "With ν = 0.3, P waves are 1.871 times as fast as S waves. A small standing wave, "
             "along an axis or oblique to all, is released under local alignment, and its speed is "
             "read from what is left of it after a quarter of the true period. The refinement "
             "studies read it "
             "from the restoring force.",
    .run = run,
    .test_plugin = test_plugin,
};
