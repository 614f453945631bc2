#include "math/rotation.h"
#include "tests/support/sample.h"

/* Not a multiple of any vector width, so that a kernel's last block is partly filled. */
enum { BATCH = 203 };

static const double STRETCHES[][3] = {
    {1, 1, 1},        {2, 0.5, 1.3},    {3, 3, 0.1},  {1e3, 1, 1e-3}, {1, 1e-9, 1e-9},
    {2, -0.5, 1},     {2, 1.5, -1},     {1, 1, -1},   {-1, -1, -1},   {1, -1 + 1e-9, 1},
    {1, 1e-7, -1e-8}, {1, 0.5, 0},      {1, 0, 1},    {1, 0, 0},      {0, 0, 0},
    {1, 1, -0.999},   {1, 1, 1 + 1e-9}, {1, 1e-3, 2}, {1, -1e-3, 2}};
static const double SCALES[] = {1, 1e-12, 1e12, 1e-40, 1e40, 1e-150, 1e150, 1e-300, 1e300};

static tensor stretched(int dim, const double stretch[3], double scale) {
    tensor D = IDENTITY;
    for (int i = 0; i < dim; i++)
        D.m[i][i] = scale * stretch[i];
    const tensor Q = random_rotation(dim);
    return tensor_mul(Q, tensor_mul(D, tensor_transpose(Q)));
}

static double gap(tensor A, tensor B) {
    return largest_gap(9, (const double *)&A, (const double *)&B);
}

static void assert_proper(tensor R) {
    ASSERT_BELOW(gap(tensor_tmul(R, R), IDENTITY), 1e-13);
    ASSERT_NEAR(tensor_det(R), 1, 1e-13);
}

static void extract(const flexy_extractor *extractor, int dim, size_t count, const tensor *F,
                    tensor *R) {
    const flexy_method method = flexy_problem_defaults().method;
    extractor->extract(dim, count, (const double *)F, (double *)R, &method);
}

/* tr(R^T F) over the body's own axes. */
static double fit(int dim, tensor R, tensor F) {
    F.m[2][2] *= dim == 3;
    return tensor_dot(R, F);
}

/* Hard and easy tensors share each batch, as they would in a body. */
TEST_EACH(any_tensor_gives_the_best_proper_rotation, 2 * LENGTH(SCALES)) {
    const int dim = 2 + _i % 2;
    const double scale = SCALES[_i / 2];
    tensor F[BATCH], R[BATCH], oracle[BATCH];
    for (int p = 0; p < BATCH; p++)
        F[p] = tensor_mul(random_rotation(dim),
                          stretched(dim, STRETCHES[p % LENGTH(STRETCHES)], scale));
    extract(flexy_extractor_named("svd"), dim, BATCH, F, oracle);
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
        if ((*each)->remembers)
            continue;
        extract(*each, dim, BATCH, F, R);
        for (int p = 0; p < BATCH; p++) {
            const double size = scale * largest_gap(3, STRETCHES[p % LENGTH(STRETCHES)], NULL);
            assert_proper(R[p]);
            ASSERT_NEAR(fit(dim, R[p], F[p]), fit(dim, oracle[p], F[p]), 1e-13 * size);
            ASSERT_BELOW(fit(dim, random_rotation(dim), F[p]), fit(dim, R[p], F[p]) + 1e-13 * size);
        }
    }
}

/* The least stretch may be negative: the rotation is unique while no two sum to zero. */
TEST_EACH(a_known_rotation_is_recovered, 2 * LENGTH(SCALES)) {
    const int dim = 2 + _i % 2;
    tensor F[BATCH], R[BATCH], known[BATCH];
    for (int p = 0; p < BATCH; p++) {
        const double stretch[3] = {random_between(-0.5, 2), random_between(1, 2),
                                   random_between(1, 2)};
        known[p] = p < 3 ? rotation_by(vector_scale(FX_PI, vector_unit(dim == 2 ? 2 : p)))
                         : random_rotation(dim);
        F[p] = tensor_mul(known[p], stretched(dim, stretch, SCALES[_i / 2]));
    }
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
        if ((*each)->remembers)
            continue;
        extract(*each, dim, BATCH, F, R);
        for (int p = 0; p < BATCH; p++)
            ASSERT_BELOW(gap(R[p], known[p]), 1e-13);
    }
}

TEST_EACH(a_tensor_that_is_not_finite_spoils_no_neighbour, 2 * 2) {
    const int dim = 2 + _i % 2;
    for (const flexy_extractor *const *each = flexy_extractors(); *each; each++) {
        tensor F[3] = {IDENTITY, IDENTITY, IDENTITY}, R[4] = {IDENTITY, IDENTITY, IDENTITY};
        F[1].m[0][1] = _i / 2 ? NAN : INFINITY;
        extract(*each, dim, 3, F, R);
        ASSERT_BELOW(gap(R[0], IDENTITY), 1e-15);
        ASSERT_BELOW(gap(R[2], IDENTITY), 1e-15);
        ASSERT_BELOW(gap(R[3], ZERO_TENSOR), 0);
    }
}

TEST_EACH(a_curl_sweep_turns_by_the_sine_times_the_stretch, 2 * 3) {
    const int dim = 2 + _i % 2;
    const vector axis = dim == 2 ? vector_unit(2) : (vector){{2.0 / 7, 3.0 / 7, 6.0 / 7}};
    const double stretch = 1.4;
    flexy_method method = flexy_problem_defaults().method;
    method.sweeps = 1 + _i / 2;
    tensor R = random_rotation(dim);
    double left = 1.1;
    const tensor known = tensor_mul(R, rotation_by(vector_scale(left, axis)));
    const tensor F = tensor_mul(known, stretched(dim, (double[]){1, 1, 1}, stretch));
    flexy_extractor_named("curl")->extract(dim, 1, (const double *)&F, (double *)&R, &method);
    for (int sweep = 0; sweep < method.sweeps; sweep++)
        left -= stretch * sin(left);
    ASSERT_BELOW(gap(tensor_mul(R, rotation_by(vector_scale(left, axis))), known), 1e-14);
}

TEST_EACH(a_rigid_turn_is_found_by_every_alignment_that_turns, 2) {
    for (const flexy_alignment *const *each = flexy_alignments(); *each; each++) {
        flexy_problem problem = warped_problem(2 + _i);
        problem.method.alignment = *each;
        problem.method.delta = 0.4;
        sample body = sample_new(&problem);
        const tensor R = random_rotation(body.dim);
        flexy_state_set(body.state, sample_turned(&body, R, sample_vector(&body)), NULL);
        ASSERT_BELOW(gap(sample_probe(&body, FLEXY_ROTATION, NULL), (*each)->turns ? R : IDENTITY),
                     1e-13);
        sample_free(&body);
    }
}

TEST(the_global_blend_is_the_mean_by_mass) {
    const flexy_method method = flexy_problem_defaults().method;
    const flexy_lattice points = {2,
                                  {2, 1, 1},
                                  {(double[]){0, 1}, (double[]){0}, (double[]){0}},
                                  (double[]){1, 3},
                                  .spare = (double[2 * 18]){0}};
    tensor F[2] = {IDENTITY, tensor_scale(5, IDENTITY)};
    flexy_alignment_named("global")->blend(&points, (double *)F, &method);
    for (int p = 0; p < 2; p++)
        ASSERT_BELOW(gap(F[p], tensor_scale(4, IDENTITY)), 1e-15);
}
