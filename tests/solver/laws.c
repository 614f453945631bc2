/* The laws at a point, and materials in a model. */
#include "law/law.h"
#include "law/material.h"
#include "math/rotation.h"
#include "reference/materials.h"
#include "tests/support/sample.h"

enum { BUILT_IN = 7, LAWS = BUILT_IN + 1, DRAWS = 50 };

/* The library's laws, then the anisotropic one. */
typedef struct {
    const flexy_law *law;
    flexy_moduli moduli;
    fx_pool pool;
} material;

static void random_stiffness(int n, double *C) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            C[n * i + j] = C[n * j + i] =
                i == j ? random_between(1, 2) : random_between(-0.15, 0.15);
}

static material material_for(int index) {
    flexy_problem problem = warped_problem(2 + index % 2);
    double C[36];
    random_stiffness(index % 2 ? 6 : 3, C);
    if (index / 2 < BUILT_IN)
        problem.material.law = flexy_laws()[index / 2];
    else
        problem.material.stiffness = C;
    fx_material found = fx_material_of(&problem.material, true);
    material made = {found.law};
    ASSERT_OK(fx_find_moduli(&found, &problem.body, &made.pool, &error));
    made.moduli = found.moduli;
    return made;
}

static tensor random_tensor(int dim, double size) {
    tensor A = ZERO_TENSOR;
    for (int i = 0; i < dim * dim; i++)
        A.m[i / dim][i % dim] = random_between(-size, size);
    return A;
}

static tensor random_gradient(int dim) {
    return tensor_mul(random_rotation(dim), tensor_shift(random_tensor(dim, 0.25), 1));
}

typedef struct {
    tensor R, P;
    double W;
} response;

static response respond_to(const material *solid, tensor H) {
    const tensor F = tensor_shift(H, 1);
    response to;
    flexy_extractors()[0]->extract(solid->moduli.dim, 1, (const double *)&F, (double *)&to.R, NULL);
    to.W = solid->law->energy(&solid->moduli, (double *)&H, (double *)&to.R);
    solid->law->stress(&solid->moduli, (double *)&H, (double *)&to.R, (double *)&to.P);
    return to;
}

static double distance(tensor A, tensor B) {
    return largest_gap(9, (double *)&A, (double *)&B);
}

TEST(the_tests_here_cover_every_law) {
    ck_assert_ptr_null(flexy_laws()[BUILT_IN]);
}

TEST_EACH(a_law_is_objective_and_its_kirchhoff_stress_symmetric, 2 * LAWS) {
    material solid = material_for(_i);
    for (int draw = 0; draw < DRAWS; draw++) {
        const tensor F = random_gradient(solid.moduli.dim), Q = random_rotation(solid.moduli.dim);
        const response one = respond_to(&solid, tensor_shift(F, -1));
        const response turned = respond_to(&solid, tensor_shift(tensor_mul(Q, F), -1));
        ck_assert(one.W > 0);
        ASSERT_NEAR(turned.W, one.W, 1e-13);
        ASSERT_BELOW(distance(turned.P, tensor_mul(Q, one.P)), 1e-13);
        ASSERT_BELOW(vector_norm(tensor_curl(tensor_mul(one.P, tensor_transpose(F)))), 1e-13);
    }
    fx_pool_free(&solid.pool);
}

TEST_EACH(only_hookes_law_takes_another_alignment, BUILT_IN) {
    flexy_problem problem = warped_problem(3);
    problem.material.law = flexy_laws()[_i];
    problem.method.alignment = flexy_alignment_named("element");
    flexy_model *model = NULL;
    flexy_error error = {0};
    const bool is_taken = flexy_model_new(&problem, &model, &error) == FLEXY_OK;
    ck_assert(is_taken == (problem.material.law == &fx_hooke.descriptor));
    if (!is_taken)
        ASSERT_CONTAINS(error.message, "exact under rotation by itself");
    flexy_model_free(model);
}

TEST_EACH(stress_and_variation_are_derivatives, 2 * LAWS) {
    material solid = material_for(_i);
    const int dim = solid.moduli.dim;
    const double h = 1e-6;
    for (int draw = 0; draw < DRAWS; draw++) {
        const tensor H = tensor_shift(random_gradient(dim), -1), dH = random_tensor(dim, 1);
        const response at = respond_to(&solid, H);
        const response ahead = respond_to(&solid, tensor_axpy(H, h, dH));
        const response behind = respond_to(&solid, tensor_axpy(H, -h, dH));
        ASSERT_NEAR(tensor_dot(at.P, dH), (ahead.W - behind.W) / (2 * h), 1e-7);
        const tensor dR = tensor_scale(0.5 / h, tensor_sub(ahead.R, behind.R));
        tensor dP;
        solid.law->variation(&solid.moduli, (const double *)&H, (const double *)&at.R,
                             (const double *)&dH, (const double *)&dR, (double *)&dP);
        ASSERT_BELOW(distance(dP, tensor_scale(0.5 / h, tensor_sub(ahead.P, behind.P))), 1e-7);
    }
    fx_pool_free(&solid.pool);
}

TEST_EACH(a_tiny_strain_keeps_the_digits_of_stress_and_energy, 2 * LAWS) {
    material solid = material_for(_i);
    const tensor strain = tensor_sym(random_tensor(solid.moduli.dim, 1));
    const response small = respond_to(&solid, tensor_scale(1e-8, strain));
    const response tiny = respond_to(&solid, tensor_scale(1e-14, strain));
    ASSERT_BELOW(distance(tensor_scale(1e14, tiny.P), tensor_scale(1e8, small.P)), 1e-6);
    ASSERT_NEAR(1e28 * tiny.W, 1e14 * tensor_dot(tiny.P, strain) / 2, 1e-9);
    fx_pool_free(&solid.pool);
}

TEST_EACH(only_neo_hookean_refuses_to_turn_inside_out, 2 * LAWS) {
    material solid = material_for(_i);
    for (int k = 0; k < 2; k++) {
        const response flat = respond_to(&solid, (tensor){{{k ? -1.4 : -1}}});
        if (solid.law == &fx_neo_hookean.descriptor)
            ck_assert(flat.W == INFINITY && isnan(flat.P.m[0][0]));
        else
            ck_assert(isfinite(flat.W) && isfinite(distance(flat.P, ZERO_TENSOR)));
    }
    fx_pool_free(&solid.pool);
}

/* The first iterate turns the bar inside out, and the load step must be shortened. */
TEST(statics_squeezes_neo_hookean_to_a_tenth) {
    static const double size[3] = {1, 1};
    flexy_problem problem = block_problem(2, size, 2, 1, 1);
    problem.material.law = &fx_neo_hookean.descriptor;
    problem.material.poisson = 0;
    problem.supports = (flexy_support[]){{flexy_face(0, 0)}, {{{false}}, .slides = {true}}};
    problem.support_count = 2;
    problem.loads = &(flexy_load){FLEXY_TRACTION, flexy_face(0, 1), {{(0.1 - 1 / 0.1) / 2}}};
    problem.load_count = 1;
    sample body = sample_new(&problem);
    const flexy_static_options options = flexy_static_defaults();
    ASSERT_OK(flexy_solve_static(body.state, &options, &error));
    ASSERT_NEAR(sample_probe(&body, FLEXY_POSITION, &problem.loads->place).m[0][0], 0.1, 1e-10);
    ck_assert(flexy_work_done(body.state).rejected_steps > 0);
    sample_free(&body);
}

TEST_EACH(an_isotropic_matrix_is_hookes_law_and_is_copied, 2 * 4) {
    flexy_problem problem = warped_problem(2 + _i % 2);
    problem.method.alignment = flexy_alignments()[_i / 2];
    sample plain = sample_new(&problem);
    const int dim = plain.dim, n = dim == 2 ? 3 : 6;
    const double lambda = 0.3 / (1.3 * 0.4), mu = 1 / 2.6;
    double C[36] = {0};
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            C[n * i + j] = (i < dim && j < dim) * lambda + (i == j) * (i < dim ? 2 * mu : mu);
    problem.material.stiffness = C;
    problem.material.young = NAN;
    fx_pool pool = {0};
    fx_material mean = fx_material_of(&problem.material, true);
    ASSERT_OK(fx_find_moduli(&mean, &problem.body, &pool, &error));
    ASSERT_NEAR(mean.moduli.lambda, lambda, 1e-15);
    ASSERT_NEAR(mean.moduli.mu, mu, 1e-15);
    sample full = sample_new(&problem);
    memset(C, 0, sizeof C);
    ASSERT_NEAR(flexy_model_problem(full.model)->material.stiffness[1], lambda, 0);
    const double *u = sample_turned(&plain, random_rotation(dim), sample_noise(&plain, 0.01));
    ASSERT_BELOW(
        largest_gap(plain.dofs, sample_force(&plain, u, NULL), sample_force(&full, u, NULL)),
        1e-13);
    fx_pool_free(&pool);
    sample_free(&plain);
    sample_free(&full);
}

TEST_EACH(an_anisotropic_body_has_an_exact_tangent, 2 * 4 * 2) {
    flexy_problem problem = warped_problem(2 + _i % 2);
    problem.method.alignment = flexy_alignments()[_i / 2 % 4];
    problem.method.scheme = flexy_scheme_named(_i / 8 ? "simplex" : "variational");
    double C[36];
    random_stiffness(_i % 2 ? 6 : 3, C);
    problem.material.stiffness = C;
    sample body = sample_new(&problem);
    const double *u = sample_turned(&body, random_rotation(body.dim), sample_noise(&body, 0.01));
    ASSERT_BELOW(tangent_gap(&body, u, sample_vector(&body)), 1e-7);
    sample_free(&body);
}

static const double SOUND[9] = {2, 1, 0, 1, 2, 0, 0, 0, 1};

static const struct {
    const char *subject, *words, *law, *scheme, *alignment;
    const double *stiffness;
    double delta;
} REFUSED[] = {
    {"material.law", "nodal", "stvk", "nodal"},
    {"material.law", "metric", "metric", "original"},
    {"material.law", "springs", "neo-hookean", "springs"},
    {"method.alignment", "classical", "stvk", NULL, "classical"},
    {"method.alignment", "fixed-corotated", "fixed-corotated", "simplex", "window"},
    {"method.alignment", "springs", NULL, "springs", "global"},
    {"material.stiffness", "stvk", "stvk", .stiffness = SOUND},
    {"material.stiffness", "nodal", NULL, "nodal", .stiffness = SOUND},
    {"material.stiffness", "springs", NULL, "springs", .stiffness = SOUND},
    {"material.stiffness", "row 1, column 2",
     .stiffness = (const double[]){2, 1, 0, 0.9, 2, 0, 0, 0, 1}},
    {"material.stiffness", "2 x 2", .stiffness = (const double[]){1, 2, 0, 2, 1, 0, 0, 0, 1}},
    {"material.stiffness", "2 x 2",
     .stiffness = (const double[]){0.1, 0.3, 0, 0.3, 0.9, 0, 0, 0, 1}},
    {"material.stiffness", "3 x 3", .stiffness = (const double[]){2, 1, 0, 1, 2, 0, 0, 0, 0}},
    {"material.stiffness", "finite", .stiffness = (const double[]){2, 1, 0, 1, 2, 0, 0, 0, NAN}},
    {"method.delta", "-0.1", .alignment = "window", .delta = -0.1},
    {"method.delta", "1.5", .alignment = "window", .delta = 1.5},
    {"method.delta", "nan", .alignment = "window", .delta = NAN},
};

TEST_EACH(what_cannot_go_together_is_refused_by_its_key, LENGTH(REFUSED)) {
    flexy_problem problem = warped_problem(2);
    if (REFUSED[_i].law)
        problem.material.law = flexy_law_named(REFUSED[_i].law);
    if (REFUSED[_i].scheme)
        problem.method.scheme = flexy_scheme_named(REFUSED[_i].scheme);
    if (REFUSED[_i].alignment)
        problem.method.alignment = flexy_alignment_named(REFUSED[_i].alignment);
    if (REFUSED[_i].delta != 0)
        problem.method.delta = REFUSED[_i].delta;
    problem.material.stiffness = REFUSED[_i].stiffness;
    flexy_model *model;
    flexy_error error;
    ck_assert_int_eq(flexy_model_new(&problem, &model, &error), FLEXY_INVALID);
    ck_assert_str_eq(error.subject, REFUSED[_i].subject);
    ASSERT_CONTAINS(error.message, REFUSED[_i].words);
}

/* Without one, the catalogue would hold the law only to itself. */
TEST(every_built_in_law_has_an_independent_reference) {
    for (const flexy_law *const *law = flexy_laws(); *law; law++)
        ck_assert_msg(exact_law_named((*law)->name) != NULL, "%s has none", (*law)->name);
}
