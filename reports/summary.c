#include "summary.h"

#include "table.h"
#include "text.h"

#include <math.h>
#include <string.h>

/* Results of release 0.1.0 lack the last column of each file, and are written as they were. */
static bool any_has(const json_t *items, const char *key) {
    size_t i;
    const json_t *item;
    json_array_foreach(items, i, item) {
        if (json_object_get(item, key))
            return true;
    }
    return false;
}

void summary_write_csv(FILE *out, const json_t *results) {
    size_t r, c;
    const json_t *result, *check;
    bool has_kind = false;
    json_array_foreach(results, r, result) {
        has_kind |= any_has(json_object_get(result, "checks"), "kind");
    }
    fprintf(out, "case,check,value,low,high,verdict,reason%s\n", has_kind ? ",kind" : "");
    json_array_foreach(results, r, result) {
        json_array_foreach(json_object_get(result, "checks"), c, check) {
            fprintf(out, "%s,", text_at(result, "name"));
            put_csv(out, text_at(check, "name"));
            static const char *const keys[] = {"value", "low", "high"};
            for (size_t k = 0; k < 3; k++) {
                const double x = number_at(check, keys[k]);
                fprintf(out, ",%s",
                        isnan(x) && check_verdict(check) != FAIL ? "" : numeral_exact(x).text);
            }
            fprintf(out, ",%s,", verdict_name(check_verdict(check)));
            put_csv(out, text_at(check, "reason"));
            if (has_kind) {
                fputc(',', out);
                put_csv(out, text_at(check, "kind"));
            }
            fputc('\n', out);
        }
    }
}

void summary_write_claims(FILE *out, const json_t *claims) {
    static const char *const keys[] = {"claim", "method", "verdict", "case", "evidence", "caveat"};
    const size_t columns = any_has(claims, "caveat") ? 6 : 5;
    for (size_t k = 0; k < columns; k++)
        fprintf(out, "%s%c", keys[k], k + 1 < columns ? ',' : '\n');
    size_t c;
    const json_t *claim;
    json_array_foreach(claims, c, claim) {
        for (size_t k = 0; k < columns; k++) {
            put_csv(out, text_at(claim, keys[k]));
            fputc(k + 1 < columns ? ',' : '\n', out);
        }
    }
}

static void put_miss(FILE *out, const json_t *check) {
    const double value = number_at(check, "value");
    if (check_verdict(check) == FAIL)
        fprintf(out, "%s is not in [%s, %s]: ",
                isnan(value) ? "NaN" : numeral_rounded(value, 'g', 8).text,
                numeral_rounded(number_at(check, "low"), 'g', 8).text,
                numeral_rounded(number_at(check, "high"), 'g', 8).text);
}

static void put_counts(FILE *out, tally total) {
    const int *n = total.count;
    fprintf(out, " tests=\"%d\" failures=\"%d\" errors=\"%d\"", tally_total(total), n[FAIL],
            n[ERROR]);
}

/* Jenkins shows the message of what did not pass, and GitLab only its text. */
static void put_testcase(FILE *out, const char *suite, const json_t *check) {
    static const char *const elements[VERDICTS] = {NULL, "failure", "error", "skipped"};
    const char *element = elements[check_verdict(check)];
    fprintf(out, "    <testcase classname=\"%s\" name=\"", suite);
    put_markup(out, text_at(check, "name"));
    if (!element) {
        fputs("\"/>\n", out);
        return;
    }
    fprintf(out, "\"><%s message=\"", element);
    put_miss(out, check);
    put_markup(out, text_at(check, "reason"));
    fputs("\">", out);
    put_miss(out, check);
    put_markup(out, text_at(check, "reason"));
    fprintf(out, "</%s></testcase>\n", element);
}

void summary_write_junit(FILE *out, const json_t *results) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"flexy\"", out);
    put_counts(out, result_tally(results));
    fputs(">\n", out); /* Jenkins's schema, junit-10.xsd, allows `skipped` on a suite only */
    size_t r, c;
    const json_t *result, *check;
    json_array_foreach(results, r, result) {
        fprintf(out, "  <testsuite name=\"%s\"", text_at(result, "name"));
        const tally own = result_tally(result);
        put_counts(out, own);
        fprintf(out, " skipped=\"%d\">\n", own.count[SKIPPED]);
        json_array_foreach(json_object_get(result, "checks"), c, check) {
            put_testcase(out, text_at(result, "name"), check);
        }
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}

static void put_paragraph(FILE *out, const char *text) {
    enum { LINE_WIDTH = 98 };
    int used = 0;
    fputs("\n ", out);
    for (; *text; text += strspn(text, " ")) {
        char word[LINE_WIDTH * 4];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(text, " "), text);
        if (used > 0 && used + text_width(word) > LINE_WIDTH) {
            fputs("\n ", out);
            used = 0;
        }
        fputc(' ', out);
        put_plain(out, word);
        used += text_width(word) + 1;
        text += strlen(word);
    }
    fputc('\n', out);
}

void summary_print_result(FILE *out, const json_t *result) {
    fprintf(out, "== %s: ", text_at(result, "name"));
    put_plain(out, text_at(result, "question"));
    fputc('\n', out);
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(result, "tables"), i, item) {
        if (json_array_size(json_object_get(item, "rows")) == 0)
            continue;
        put_paragraph(out, text_at(item, "caption"));
        table_write_plain(out, item);
    }
    json_array_foreach(json_object_get(result, "findings"), i, item) {
        put_paragraph(out, json_is_string(item) ? json_string_value(item) : "");
    }
    fputc('\n', out);
    summary_print_failures(out, result);
}

void summary_print_failures(FILE *out, const json_t *result) {
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(result, "checks"), i, item) {
        if (check_verdict(item) != FAIL && check_verdict(item) != ERROR)
            continue;
        fprintf(out, "  %s %s/", check_verdict(item) == FAIL ? "FAIL" : "ERROR",
                text_at(result, "name"));
        put_plain(out, text_at(item, "name"));
        fputs(": ", out);
        put_miss(out, item);
        put_plain(out, text_at(item, "reason"));
        fputc('\n', out);
    }
}

void summary_print_claims(FILE *out, const json_t *results) {
    json_t *sheet = json_pack("{s[]}", "tables");
    json_t *table = table_new(sheet, "claims", "", "claim:Claim|method:Method|verdict:Verdict");
    size_t r, c;
    const json_t *result, *claim;
    json_array_foreach(results, r, result) {
        json_array_foreach(json_object_get(result, "claims"), c, claim) {
            if (strcmp(text_at(claim, "verdict"), "untested") != 0)
                table_row(table, "%s %s %s", text_at(claim, "claim"), text_at(claim, "method"),
                          text_at(claim, "verdict"));
        }
    }
    if (json_array_size(json_object_get(table, "rows")) > 0) {
        fputs("== The thesis's claims\n\n", out);
        table_write_plain(out, table);
        fputc('\n', out);
    }
    json_decref(sheet);
}

void summary_print_tally(FILE *out, tally total) {
    fprintf(out, "%d passed, %d failed, %d skipped", total.count[PASS],
            total.count[FAIL] + total.count[ERROR], total.count[SKIPPED]);
    if (total.behaviour > 0)
        fprintf(out, "; of those passed, %d test a figure and %d behaviour only",
                total.count[PASS] - total.behaviour, total.behaviour);
    fputc('\n', out);
}
