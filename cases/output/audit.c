#include "cases/output/audit.h"

#include "cases/input/stages.h"
#include "reports/table.h"
#include "reports/text.h"

#include <math.h>

static json_t *add_own_warnings(json_t *list, const simulation *run) {
    const flexy_warning *each;
    for (size_t w = 0; (each = flexy_warning_at(run->state, w)); w++)
        json_array_append_new(
            list,
            json_pack("{ss so so}", "kind", each->kind, "time", number_new(each->time), "message",
                      text_new(TEXT("%s%s", stage_lead(run->scene).text, each->message))));
    return list;
}

json_t *audit_warnings(const simulation *run) {
    return add_own_warnings(run->earlier_warnings ? json_copy(run->earlier_warnings) : json_array(),
                            run);
}

static json_t *table_for(json_t *result, const char *name, const char *caption,
                         const char *columns) {
    json_t *table = table_named(result, name);
    return table ? table : table_new(result, name, caption, columns);
}

static phrase titled(const char *subject, const char *text) {
    return phrase_of("%.100s%s%s", subject, *subject ? ": " : "", text);
}

void audit_note_warnings(json_t *result, const char *subject, const json_t *warnings) {
    size_t w;
    const json_t *each;
    json_array_foreach(warnings, w, each) {
        json_t *table = table_for(result, "warnings", "Reasons to doubt these results.",
                                  "kind:Kind|time:Time|message:Warning");
        table_row(table, "%s %.6g %s", text_at(each, "kind"), number_at(each, "time"),
                  titled(subject, text_at(each, "message")).text);
        const size_t count = json_array_size(json_object_get(table, "rows"));
        json_object_set_new(result, "warnings", json_integer((json_int_t)count));
        if (count == 1)
            result_finding(result, "There is reason to doubt these results: see the warnings.");
    }
}

static void note_balances(json_t *result, const char *subject, const flexy_balance *b, int dim) {
    json_t *table = table_for(result, "balances",
                              "The balances at the end, and the worst relative error of each.",
                              "term:Term|value:Value");
    const struct {
        const char *name;
        const double *value;
        int count;
    } terms[] = {{"load", b->load, dim},
                 {"reaction", b->reaction, dim},
                 {"inertia", b->inertia, isnan(b->kinetic) ? 0 : dim},
                 {"force.error", &b->force_error, 1},
                 {"moment.error", &b->moment_error, 1},
                 {"energy.initial", &b->initial, 1},
                 {"energy.work", &b->work, 1},
                 {"energy.kinetic", &b->kinetic, 1},
                 {"energy.stored", &b->stored, 1},
                 {"energy.dissipated", &b->dissipated, 1},
                 {"energy.error", &b->energy_error, 1}};
    static const char *const axes[] = {".x", ".y", ".z"};
    for (size_t k = 0; k < sizeof terms / sizeof *terms; k++)
        for (int i = 0; i < terms[k].count && i < 3; i++)
            if (!isnan(terms[k].value[i]))
                table_row(
                    table, "%s %.6g",
                    titled(subject, TEXT("%s%s", terms[k].name, terms[k].count > 1 ? axes[i] : ""))
                        .text,
                    terms[k].value[i]);
}

void audit_note_run(json_t *result, const char *subject, const simulation *run) {
    json_t *warnings = add_own_warnings(json_array(), run);
    audit_note_warnings(result, subject, warnings);
    json_decref(warnings);
    const struct scene_stage *stage = run->scene->stage;
    const phrase title = stage ? titled(subject, stage->name) : phrase_of("%s", subject);
    if (flexy_balances(run->state))
        note_balances(result, title.text, flexy_balances(run->state), run->scene->problem.body.dim);
}

bool audit_has_warnings(const json_t *result) {
    return number_at(result, "warnings") > 0;
}
