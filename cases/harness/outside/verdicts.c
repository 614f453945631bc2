#include "cases/harness/outside/verdicts.h"

#include "reports/figure.h"
#include "reports/table.h"
#include "reports/text.h"

#include <math.h>
#include <string.h>

/* Of one property and one solver, over all of its cells and laws. */
typedef struct {
    int count[VERDICTS];
    verdict outcome;
    double value, margin; /* of the check that did worst */
    const char *obstacle; /* why some of it is untested */
} standing;

static int severity(verdict outcome) {
    return outcome == ERROR ? 3 : outcome == FAIL ? 2 : outcome == PASS;
}

static void weigh(standing *own, const json_t *check) {
    const verdict outcome = check_verdict(check);
    const double value = number_at(check, "value"), low = number_at(check, "low"),
                 high = number_at(check, "high");
    const double margin = isinf(high) ? value - low : isnan(high) ? -value : 1 - value / high;
    own->count[outcome]++;
    if (outcome == SKIPPED)
        own->obstacle = text_at(check, "reason");
    if (severity(outcome) > severity(own->outcome) ||
        (outcome == own->outcome && !(margin >= own->margin))) {
        own->outcome = outcome;
        own->value = value;
        own->margin = margin;
    }
}

static void add_check(json_t *result, const char *name, const json_t *answer, const json_t *check,
                      standing *own) {
    const bool has_error = json_object_get(answer, "error");
    const verdict outcome = check ? check_verdict(check) : has_error ? ERROR : SKIPPED;
    const char *repeat = text_at(check ? check : answer, "repeat");
    json_t *reason = json_sprintf("%s%s%s",
                                  check ? text_at(check, "reason")
                                        : text_at(answer, has_error ? "error" : "untested"),
                                  *repeat ? "; to repeat it: " : "", repeat);
    result_check(result, name, number_at(check, "value"), number_at(check, "low"),
                 number_at(check, "high"), outcome, json_string_value(reason));
    json_decref(reason);
    const json_t *checks = json_object_get(result, "checks");
    weigh(own, json_array_get(checks, json_array_size(checks) - 1));
}

/* An answer has a check for each law that it tried. If it ended early, one more says why. */
static void add_answer(json_t *result, const outside_solver *solver, const json_t *property,
                       const json_t *answer, standing *own) {
    const char *cell = text_at(answer, "cell");
    const phrase name =
        phrase_of("%s.%s%s%s", solver->name, text_at(property, "name"), *cell ? "." : "", cell);
    int found = 0;
    size_t c;
    const json_t *check;
    json_array_foreach(json_object_get(answer, "checks"), c, check) {
        if (strcmp(text_at(check, "name"), text_at(property, "name")) == 0)
            add_check(result, found++ ? TEXT("%s.%zu", name.text, c + 1) : name.text, answer, check,
                      own);
    }
    if (json_object_get(answer, "error") || json_object_get(answer, "untested"))
        add_check(result, found ? TEXT("%s.rest", name.text) : name.text, answer, NULL, own);
}

static standing add_property(json_t *result, const outside_solver *solvers, int solver,
                             const json_t *property, const json_t *answers) {
    standing own = {.outcome = SKIPPED, .value = NAN, .margin = INFINITY};
    size_t a;
    const json_t *answer;
    json_array_foreach(answers, a, answer) {
        if (number_at(answer, "solver") == solver &&
            number_at(answer, "subject") == number_at(property, "subject"))
            add_answer(result, &solvers[solver], property, answer, &own);
    }
    return own;
}

static phrase cell_text(const standing *own, const json_t *property) {
    const char *word = own->outcome == ERROR     ? "ERROR"
                       : own->outcome == FAIL    ? "FAIL"
                       : own->outcome == SKIPPED ? "untested"
                       : own->count[SKIPPED] > 0 ? "partly"
                                                 : "pass";
    if (isnan(own->value))
        return phrase_of("%s", word);
    const bool is_order = strncmp(text_at(property, "measure"), "order", strlen("order")) == 0;
    const numeral value = is_order                        ? numeral_rounded(own->value, 'f', 2)
                          : *text_at(property, "suspect") ? numeral_rounded(own->value, 'e', 0)
                                                          : numeral_rounded(own->value, 'g', 6);
    return phrase_of(own->outcome == SKIPPED ? "%s (%s)" : "%s %s", word, value.text);
}

/* The properties that share a reason, under that reason. */
static void note_untested(json_t *reasons, const standing *own, const json_t *property) {
    if (!own->obstacle)
        return;
    const char *before = text_at(reasons, own->obstacle);
    json_object_set_new(
        reasons, own->obstacle,
        json_sprintf("%s%s%s", before, *before ? ", " : "", text_at(property, "name")));
}

static void add_findings(json_t *result, const outside_solver *solver, const json_t *first_failure,
                         bool is_error, json_t *reasons) {
    const char *name = text_at(first_failure, "name"), *suspect = text_at(first_failure, "suspect");
    if (*suspect && is_error)
        result_finding(result, "%s first goes wrong at %s, with the error that is given below.",
                       solver->name, name);
    else if (*suspect)
        result_finding(result, "%s first goes wrong at %s. Look at %s.", solver->name, name,
                       suspect);
    const char *reason;
    const json_t *names;
    json_object_foreach(reasons, reason, names) {
        result_finding(result, "%s is not tested on %s: %s.", solver->name,
                       json_string_value(names), reason);
    }
}

static void add_figure(json_t *result, const outside_solver *solvers, const json_t *answers) {
    json_t *figure =
        figure_new(result, "error-time",
                   "The manufactured solution's error against each solver's processor time, "
                   "start-up included, as the mesh is refined.",
                   2);
    for (int dim = 2; dim <= 3; dim++) {
        json_t *panel = NULL;
        size_t a, p, curves = 0;
        const json_t *answer, *point;
        json_array_foreach(answers, a, answer) {
            const json_t *points = json_object_get(answer, "points");
            if (json_array_size(points) == 0 || number_at(answer, "dim") != dim)
                continue;
            panel = panel ? panel
                          : figure_plot(figure, TEXT("%dD", dim), (axis){"Time (s)", LOG10},
                                        (axis){"Relative L2 error", LOG10});
            const size_t solver = (size_t)number_at(answer, "solver");
            const phrase label = phrase_of("%s, %s", solvers[solver].name, text_at(answer, "cell"));
            pen with = pen_in_turn(label.text, solver);
            with.mark = (int)(curves++ % MARKS);
            json_t *series = panel_series(panel, with, MARKED_LINE);
            json_array_foreach(points, p, point) {
                series_point(series, number_value(json_array_get(point, 0)),
                             number_value(json_array_get(point, 1)));
            }
        }
    }
}

void present_verdicts(json_t *result, const outside_solver *solvers, int solver_count,
                      const json_t *properties, const json_t *answers) {
    json_t *table = table_new(result, "properties",
                              *text_at(json_array_get(properties, 0), "suspect")
                                  ? "Each property rests on those above it. A figure is the worst "
                                    "over the solver's cells, and errors are relative."
                                  : "What each solver gives, beside what the scene expects.",
                              "property:Property|measure:Measure");
    const json_t *first_failure[MOST_SOLVERS] = {0}, *property;
    json_t *reasons[MOST_SOLVERS];
    bool is_error[MOST_SOLVERS] = {0};
    for (int s = 0; s < solver_count; s++) {
        table_column(table, solvers[s].name, solvers[s].name);
        reasons[s] = json_object();
    }
    size_t p;
    json_array_foreach(properties, p, property) {
        table_row(table, "%s %s", text_at(property, "name"), text_at(property, "measure"));
        for (int s = 0; s < solver_count; s++) {
            const standing own = add_property(result, solvers, s, property, answers);
            table_extend(table, "%s", cell_text(&own, property).text);
            note_untested(reasons[s], &own, property);
            if (!first_failure[s] && severity(own.outcome) > severity(PASS)) {
                first_failure[s] = property;
                is_error[s] = own.outcome == ERROR;
            }
        }
    }
    for (int s = 0; s < solver_count; s++) {
        add_findings(result, &solvers[s], first_failure[s], is_error[s], reasons[s]);
        json_decref(reasons[s]);
    }
    add_figure(result, solvers, answers);
}

bool was_judged(const json_t *answers, int solver) {
    size_t a;
    const json_t *answer;
    json_array_foreach(answers, a, answer) {
        const tally own = result_tally(answer);
        if (number_at(answer, "solver") == solver &&
            (json_object_get(answer, "error") || tally_total(own) > own.count[SKIPPED]))
            return true;
    }
    return false;
}
