#include "cases/commands/claims.h"

#include "cases/catalogue/claims.h"
#include "cases/harness/case_run.h"
#include "reports/text.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

typedef struct {
    bool all_made, all_hold, any_failed;
    char evidence[1024];
} evaluation;

/* Hears one condition, and quotes the range of the values that it concerns. */
static void evaluate(evaluation *so_far, const json_t *result, const condition *wanted) {
    double least = INFINITY, most = -INFINITY;
    size_t c, made = 0;
    const json_t *item;
    for (int is_check = 0; is_check <= 1; is_check++) {
        json_array_foreach(json_object_get(result, is_check ? "checks" : "measures"), c, item) {
            const verdict outcome = is_check ? check_verdict(item) : PASS;
            if (fnmatch(wanted->check, text_at(item, "name"), 0) != 0 || outcome == SKIPPED)
                continue;
            const double value = number_at(item, "value");
            made++;
            so_far->any_failed |= outcome != PASS;
            so_far->all_made &= isfinite(value); /* a run that was stopped has measured nothing */
            so_far->all_hold &= value >= wanted->low && value <= wanted->high;
            least = fmin(least, value);
            most = fmax(most, value);
        }
    }
    so_far->all_made &= made > 0;
    const bool is_noise = least >= 0 && most < 1e-6; /* of which only the size says anything */
    const numeral to = numeral_rounded(most, 'g', is_noise ? 2 : 4),
                  from = is_noise ? to : numeral_rounded(least, 'g', 4);
    const bool is_range = strcmp(from.text, to.text) != 0;
    const char *figure = strchr(wanted->measures, '#');
    const phrase sentence =
        phrase_of("%.*s%s%s%s%s.", (int)(figure - wanted->measures), wanted->measures, from.text,
                  is_range ? " to " : "", is_range ? to.text : "", figure + 1);
    const size_t used = strlen(so_far->evidence);
    if (!strstr(so_far->evidence, sentence.text))
        snprintf(so_far->evidence + used, sizeof so_far->evidence - used, "%s%s", used ? " " : "",
                 sentence.text);
}

static bool all_hold(evaluation *so_far, const json_t *result, const condition *conditions) {
    so_far->all_hold = conditions->check != NULL;
    for (int c = 0; c < MOST_CONDITIONS && conditions[c].check; c++)
        evaluate(so_far, result, &conditions[c]);
    return so_far->all_hold;
}

/* `result` may be NULL. */
static json_t *verdict_new(const claim *one, const verdict_rule *on, const json_t *result) {
    evaluation so_far = {.all_made = true};
    const bool in_full = all_hold(&so_far, result, on->in_full),
               at_least = all_hold(&so_far, result, on->at_least);
    const char *found = !so_far.all_made ? "untested"
                        : in_full        ? "confirmed"
                        : at_least       ? "limited"
                                         : "refuted";
    const size_t used = strlen(so_far.evidence);
    if (so_far.any_failed)
        snprintf(so_far.evidence + used, sizeof so_far.evidence - used,
                 " But a check that this rests on has failed.");
    return json_pack("{ss ss ss ss ss ss ss ss ss ss*}", "claim", one->name, "says", one->says,
                     "method", on->method, "verdict", found, "case", one->case_name, "evidence",
                     so_far.all_made ? so_far.evidence
                     : result        ? "its checks were not all made"
                                     : "the case has not been run",
                     "rule", on->rule, "table", one->table, "figure", one->figure, "caveat",
                     result ? (one->caveat ? one->caveat : "") : NULL);
}

static void add_verdicts(json_t *verdicts, const claim *one, const json_t *result) {
    for (int r = 0; r < MOST_RULES && one->rules[r].method; r++)
        json_array_append_new(verdicts, verdict_new(one, &one->rules[r], result));
}

void claims_judge(json_t *result) {
    json_t *verdicts = json_array();
    for (const claim *one = CLAIMS; one->name; one++)
        if (strcmp(one->case_name, text_at(result, "name")) == 0)
            add_verdicts(verdicts, one, result);
    json_object_set_new(result, "claims", verdicts);
}

json_t *claims_gather(const json_t *results) {
    json_t *all = json_array(), *result, *found;
    size_t r, v;
    bool from_catalogue = false;
    json_array_foreach(results, r, result) {
        from_catalogue |= json_object_get(result, "claims") != NULL;
    }
    for (const claim *one = CLAIMS; from_catalogue && one->name; one++) {
        const size_t before = json_array_size(all);
        json_array_foreach(results, r, result) {
            json_array_foreach(json_object_get(result, "claims"), v, found) {
                if (strcmp(text_at(found, "claim"), one->name) == 0)
                    json_array_append(all, found);
            }
        }
        if (json_array_size(all) == before)
            add_verdicts(all, one, NULL);
    }
    return all;
}
