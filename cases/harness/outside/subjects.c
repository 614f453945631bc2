#include "cases/harness/outside/subjects.h"

#include "cases/harness/outside/scene_problem.h"
#include "cases/input/quantity.h"
#include "cases/input/suggest.h"
#include "cases/output/measurements.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TESTS = 64 };

static bool answers_to(const outside_test *test, const char *name, suggestion *best) {
    bool matches = strcmp(test->case_name, name) == 0;
    suggest(best, test->case_name);
    for (int p = 0; p < MOST_PROPERTIES && test->properties[p].name; p++) {
        matches |= strcmp(test->properties[p].name, name) == 0;
        suggest(best, test->properties[p].name);
    }
    return matches;
}

/* Ends with NULL. */
static void list_tests(const outside_test *all[MOST_TESTS]) {
    static const outside_test *const groups[] = {STATIC_TESTS, BEAM_TESTS, MOTION_TESTS, NULL};
    for (int g = 0; groups[g]; g++)
        for (const outside_test *test = groups[g]; test->run; test++)
            *all++ = test;
    *all = NULL;
}

static bool is_scene(const char *name) {
    const built_in_scene *each = BUILT_IN_SCENES;
    while (each->name && strcmp(each->name, name) != 0)
        each++;
    return each->name || strpbrk(name, "/.") || access(name, F_OK) == 0;
}

/* Two scenes of one name would share their rows, so the later gets a number. */
static bool add_scene(subject_list *chosen, const char *name) {
    scene *read = scene_open(name, NULL);
    if (!read)
        return false;
    subject *own = &chosen->each[chosen->count++];
    *own = (subject){.read = read, .given = name};
    int copy = 1;
    for (const subject *other = chosen->each; other < own; other++)
        copy += other->read && strcmp(other->read->name, read->name) == 0;
    snprintf(own->name, sizeof own->name, "%.80s%.12s", read->name,
             copy > 1 ? TEXT("-%d", copy) : "");
    if (read->expectation_count == 0)
        return fault(read->root->at,
                     "the scene has no 'expect' block, so there is nothing to verify");
    return scene_check(read) == FLEXY_OK;
}

bool choose_subjects(subject_list *chosen, int count, char *const *names) {
    const outside_test *all[MOST_TESTS];
    list_tests(all);
    chosen->each = calloc(MOST_TESTS + (size_t)count, sizeof *chosen->each);
    if (!chosen->each)
        return complain("not enough memory");
    for (int k = 0; all[k]; k++) {
        bool is_named = count == 0;
        for (int n = 0; n < count; n++)
            is_named |= answers_to(all[k], names[n], &(suggestion){.typed = names[n]});
        if (!is_named)
            continue;
        subject *own = &chosen->each[chosen->count++];
        own->test = all[k];
        snprintf(own->name, sizeof own->name, "%s", all[k]->properties->name);
    }
    for (int n = 0; n < count; n++) {
        suggestion best = {.typed = names[n]};
        bool is_test = false;
        for (int k = 0; all[k]; k++)
            is_test |= answers_to(all[k], names[n], &best);
        if (!is_test && !is_scene(names[n]))
            return complain("there is no case, property or scene '%s' for an outside solver; the "
                            "nearest is '%s'",
                            names[n], best.nearest);
        if (!is_test && !add_scene(chosen, names[n]))
            return false;
    }
    return true;
}

void subjects_free(subject_list *chosen) {
    for (size_t k = 0; k < chosen->count; k++)
        scene_free(chosen->each[k].read);
    free(chosen->each);
}

static phrase expectation_name(const subject *own, size_t index) {
    return phrase_of("%s/%s", own->name,
                     quantity_name(own->read, &own->read->expectations[index]).text);
}

static void add_property(json_t *rows, size_t number, const char *name, const char *measure,
                         const char *suspect) {
    json_array_append_new(rows, json_pack("{sI so ss ss}", "subject", (json_int_t)number, "name",
                                          text_new(name), "measure", measure, "suspect", suspect));
}

json_t *list_properties(const subject_list *chosen) {
    json_t *rows = json_array();
    for (size_t k = 0; k < chosen->count; k++) {
        const subject *own = &chosen->each[k];
        for (int p = 0; own->test && p < MOST_PROPERTIES && own->test->properties[p].name; p++) {
            const solver_property *property = &own->test->properties[p];
            add_property(rows, k, property->name, property->measure, property->suspect);
        }
        for (size_t e = 0; own->read && e < own->read->expectation_count; e++) {
            const expectation *due = &own->read->expectations[e];
            add_property(rows, k, expectation_name(own, e).text,
                         TEXT("%.6g within %.2g", due->value, due->margin), "");
        }
    }
    return rows;
}

static bool record_row(simulation *run, void *taken) {
    measurements_record(taken, run);
    return true;
}

/* The scene at a level of refinement, with the solver's cells. */
static scene *adopt_scene(const subject *own, outside_run *t, int level, phrase *cell) {
    scene *opened = scene_open(own->given, &(scene_changes){.level = level});
    if (!opened || opened->expectation_count != own->read->expectation_count)
        outside_run_abandon(t, BROKEN, TEXT("the scene cannot be read at refinement %d", level));
    if (!outside_adopt(t->solver, opened, cell))
        outside_run_abandon(t, DECLINED, cell->text);
    return opened;
}

/* A value for each expectation, from Flexy itself if there is no solver; NaN where that fails. */
static const double *solve_scene(const scene *opened, outside_run *t, const outside_solver *solver,
                                 size_t *unknowns) {
    simulation run;
    if (simulation_start(&run, opened) != FLEXY_OK)
        outside_run_abandon(t, DECLINED,
                            TEXT("the scene cannot be posed on its cells: %s", run.error.message));
    measurements taken = measurements_new(opened, opened->expectations, opened->expectation_count);
    if (solver)
        t->last = outside_run_scene(solver, t->parent, &run, record_row, &taken);
    else
        simulation_run(&run, record_row, &taken);
    if (t->last.kind != SOLVED)
        outside_run_abandon(t, t->last.kind, t->last.cause.text);
    double *found = document_take(&t->store, taken.count, sizeof *found);
    for (size_t e = 0; e < taken.count; e++)
        found[e] = measurement_of(&taken, e).value;
    *unknowns = run.unknowns;
    measurements_free(&taken);
    simulation_free(&run);
    return found;
}

/* `coarseness` is how far the solver's cells move Flexy's own value. A miss of about that size
 * proves nothing. */
static void judge_expectation(const subject *own, outside_run *t, size_t index, double found,
                              double coarseness, const char *mesh) {
    const expectation *due = &own->read->expectations[index];
    const phrase name = expectation_name(own, index);
    const double numbers[] = {found, due->value - due->margin, due->value + due->margin},
                 miss = fabs(found - due->value) - due->margin;
    if (!outside_knows(own->read, due->column))
        record_check(t, name.text, SKIPPED, numbers, "displacements alone do not give it");
    else if (miss > 0 && miss < 2 * coarseness)
        record_check(t, name.text, SKIPPED, numbers,
                     TEXT("%s are too few to tell, since they move Flexy's own value by %.2g; add "
                          "--refine, or extrapolate with `flexy study`",
                          mesh, coarseness));
    else
        record_check(t, name.text, miss <= 0 ? PASS : FAIL, numbers,
                     TEXT("%s; on %s", due->source, mesh));
}

/* A scene's tolerances are for its own degree, so lower cells get about as many nodes. */
static void run_scene(const subject *own, outside_run *t) {
    const flexy_method *method = &own->read->problem.method;
    phrase cell;
    scene *adopted = adopt_scene(own, t, 0, &cell);
    const double ratio =
        (method->scheme->has_degree ? method->degree : 1.0) / adopted->problem.method.degree;
    const bool has_other_cells = ratio > 1 || adopted->problem.method.scheme != method->scheme;
    scene_free(adopted);
    adopted = adopt_scene(own, t, (int)fmax(0, round(log2(ratio))) + t->refine, &cell);
    size_t unknowns, unused;
    const double *found = solve_scene(adopted, t, t->solver, &unknowns),
                 *on_its_cells = has_other_cells ? solve_scene(adopted, t, NULL, &unused) : found,
                 *as_written = has_other_cells ? solve_scene(own->read, t, NULL, &unused) : found;
    for (size_t e = 0; e < own->read->expectation_count; e++)
        judge_expectation(own, t, e, found[e], fabs(on_its_cells[e] - as_written[e]),
                          TEXT("%zu unknowns of %s cells", unknowns, cell.text));
    scene_free(adopted);
}

static void run_test(const outside_test *test, outside_run *t) {
    const unsigned lacking = test->needs & ~t->solver->abilities;
    if (lacking)
        outside_run_abandon(t, DECLINED, TEXT("it does not say '%s'", ability_words(lacking)));
    const char *const *law = t->solver->laws;
    while (*law && test->turns && strcmp(*law, LINEAR_LAW) == 0)
        law++;
    if (!*law)
        outside_run_abandon(t, DECLINED, "linear elasticity does not hold at large rotation");
    t->test = test;
    t->law = *law;
    test->run(t);
}

json_t *run_subject(const subject *own, outside_run *t) {
    t->label = own->name;
    if (own->test)
        run_test(own->test, t);
    else
        run_scene(own, t);
    return outside_run_finish(t);
}
