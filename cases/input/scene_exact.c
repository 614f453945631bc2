#include "cases/input/scene_exact.h"

#include "cases/input/blocks.h"

#include <math.h>
#include <string.h>

const char *const ERROR_COLUMNS[NORMS] = {"error.l2", "error.h1", "error.max"};

bool read_exact_field(algebra *known, const datum *list, bool is_static, exact_field *field) {
    *field = (exact_field){known->dim, .is_ramped = is_static, .written = list};
    if (!require_length(list, (size_t)known->dim, (size_t)known->dim))
        return false;
    const differentiable **component = field->component;
    EACH_MEMBER(item, list) {
        *component = read_differentiable(known, item);
        if (!*component)
            return false;
        field->is_ramped &= !mentions_time(*component++);
    }
    return true;
}

exact_sample exact_at(const exact_field *field, const double X[3], double time) {
    const double factor = field->is_ramped ? time : 1;
    exact_sample at = {{0}};
    for (int i = 0; i < field->dim; i++) {
        const jet u = differentiate(field->component[i], X, time);
        at.u[i] = factor * u.value;
        at.velocity[i] = u.t;
        at.acceleration[i] = u.tt;
        for (int j = 0; j < field->dim; j++) {
            at.gradient[i][j] = factor * u.x[j];
            at.rate[i][j] = u.xt[j];
        }
    }
    return at;
}

/* Unlike fmax, it keeps a NaN. */
static void raise_to(double *greatest, double value) {
    *greatest = value > *greatest || isnan(value) ? value : *greatest;
}

void error_add(error_sums *sums, double volume, const exact_sample *exact, const double u[3],
               const double *gradient) {
    double error = 0, field = 0;
    for (int i = 0; i < 3; i++) {
        error += pow(u[i] - exact->u[i], 2);
        field += pow(exact->u[i], 2);
        for (int j = 0; gradient && j < 3; j++) {
            sums->error[NORM_H1] += volume * pow(gradient[3 * i + j] - exact->gradient[i][j], 2);
            sums->field[NORM_H1] += volume * pow(exact->gradient[i][j], 2);
        }
    }
    sums->volume += volume;
    sums->error[NORM_L2] += volume * error;
    sums->field[NORM_L2] += volume * field;
    raise_to(&sums->error[NORM_MAX], error);
    raise_to(&sums->field[NORM_MAX], field);
}

static double norm_of(const error_sums *sums, const double *squares, int norm) {
    return sqrt(norm == NORM_MAX ? squares[norm] : squares[norm] / sums->volume);
}

void field_norms(const error_sums *sums, double norms[NORMS]) {
    for (int n = 0; n < NORMS; n++)
        norms[n] = norm_of(sums, sums->field, n);
}

void relative_errors(const error_sums *sums, const double *greatest, double length,
                     double errors[NORMS]) {
    static const double VANISHED = 1e-6, ROUND_OFF = 1e-13;
    double scale[NORMS];
    field_norms(sums, scale);
    for (int n = 0; greatest && n < NORMS; n++)
        scale[n] = scale[n] < VANISHED * greatest[n] ? greatest[n] : scale[n];
    if (scale[NORM_L2] == 0)
        scale[NORM_L2] = scale[NORM_MAX] = length;
    if (scale[NORM_H1] < ROUND_OFF * scale[NORM_L2] / length)
        scale[NORM_H1] = scale[NORM_L2] / length;
    for (int n = 0; n < NORMS; n++)
        errors[n] = norm_of(sums, sums->error, n) / scale[n];
}

static void displacement_of(const flexy_point *point, const void *field, double u[3]) {
    memcpy(u, exact_at(field, point->rest, point->time).u, 3 * sizeof *u);
}

static void position_of(const flexy_point *point, const void *field, double x[3]) {
    displacement_of(point, field, x);
    for (int i = 0; i < 3; i++)
        x[i] += point->rest[i];
}

static void velocity_of(const flexy_point *point, const void *field, double v[3]) {
    memcpy(v, exact_at(field, point->rest, point->time).velocity, 3 * sizeof *v);
}

static bool require_unsaid(const datum *given, const char *what) {
    return is_blank(given) || (given->kind != SCALAR && given->count == 0) ||
           fault(given->key_at, "'manufacture' supplies %s, so leave '%s' out", what, given->key);
}

/* The loads need the mesh, and so are added with the model: see output/manufacture.h. */
static bool manufacture_motion(scene *s, const datum *flag) {
    flexy_problem *problem = &s->problem;
    if (!require_unsaid(member(s->root, "loads"), "all the loads") ||
        !require_unsaid(member(s->root, "initial"), "the initial state"))
        return false;
    EACH_MEMBER(support, member(s->root, "supports")) {
        if (!require_unsaid(member(support, "move"), "the supports' motion"))
            return false;
    }
    if (s->type == STATIC && problem->support_count == 0)
        return fault(flag->key_at, "without supports, statics leaves the body's place open: add "
                                   "one, such as 'supports: [{at: boundary}]'");
    s->exact->displacement =
        (flexy_field){.function = displacement_of, .context = s->exact, .timed = true};
    flexy_support *supports = document_take(&s->store, problem->support_count, sizeof *supports);
    for (size_t k = 0; k < problem->support_count; k++) {
        supports[k] = problem->supports[k];
        supports[k].move = s->exact->displacement;
    }
    problem->supports = supports;
    problem->initial_position = (flexy_field){.function = position_of, .context = s->exact};
    if (s->type == DYNAMIC)
        problem->initial_velocity = (flexy_field){.function = velocity_of, .context = s->exact};
    return true;
}

static bool add_columns(scene *s, const datum *block) {
    probe_column *columns = document_take(&s->store, s->column_count + NORMS, sizeof *columns);
    for (size_t c = 0; c < s->column_count; c++) {
        columns[c] = s->columns[c];
        for (int n = 0; n < NORMS; n++)
            if (strcmp(columns[c].name, ERROR_COLUMNS[n]) == 0)
                return fault(block->key_at, "a probe has the column %s already", columns[c].name);
    }
    s->columns = columns;
    s->exact->first_column = s->column_count;
    for (int n = 0; n < NORMS; n++)
        columns[s->column_count++] = (probe_column){.name = ERROR_COLUMNS[n], .component = n};
    return true;
}

bool read_exact(scene *s) {
    const datum *block = member(s->root, "exact"), *flag = member(block, "manufacture");
    if (!block)
        return true;
    if (!require_keys(block, "exact", KEYS("displacement", "manufacture")))
        return false;
    if (s->stages)
        return fault(block->key_at, "'exact' is a field in one time, and cannot go with stages");
    if (s->type != STATIC && s->type != DYNAMIC)
        return fault(block->key_at, "'exact' goes with an analysis of type static or dynamic");
    const datum *list = required(block, "exact", "displacement");
    s->exact = document_take(&s->store, 1, sizeof *s->exact);
    if (!list || !read_exact_field(s->algebra, list, s->type == STATIC, s->exact))
        return false;
    const int answer =
        flag ? read_word(flag, KEYS("false", "true", "False", "True", "FALSE", "TRUE", "no", "yes"))
             : 0;
    s->exact->is_manufactured = answer % 2 == 1;
    return answer >= 0 && add_columns(s, block) &&
           (!flag || !s->exact->is_manufactured || manufacture_motion(s, flag));
}
