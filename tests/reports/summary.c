/* The summaries of two results, in which no two verdicts are equally common. */
#include "reports/summary.h"
#include "reports/page.h"
#include "tests/support/written.h"

#include <string.h>

static json_t *two_results(void) {
    json_t *first = result_new("first", "Is it so?", ""), *second = result_new("second", "", "");
    result_check(first, "near", 0.25, -1.5, 3, PASS, "by symmetry");
    result_check(first, "far", 7.5, -INFINITY, 2, FAIL, "by Saint-Venant");
    result_check(first, "lost", NAN, 1, INFINITY, FAIL, "by Lamé");
    for (int c = 0; c < 3; c++) {
        result_check(first, "again", 1, 0, 2, PASS, "");
        result_check(second, "slow", NAN, 0, 1, SKIPPED, "later");
    }
    result_error(second, "it drifts");
    return json_pack("[oo]", first, second);
}

static const char *results_as(void (*write)(FILE *, const json_t *)) {
    json_t *results = two_results();
    FILE *out = begin_writing();
    write(out, results);
    json_decref(results);
    return end_writing(out);
}

static void assert_rows(const char *const *cells, int columns, int rows, const int *row_of) {
    for (int r = 1; r <= rows; r++)
        for (int c = 0; c < columns; c++)
            ck_assert_str_eq(csv_text("written", cells[c], row_of[r - 1]), cells[r * columns + c]);
}

TEST(each_check_is_a_row) {
    static const char *const cells[][7] = {
        {"case", "check", "value", "low", "high", "verdict", "reason"},
        {"first", "near", "0.25", "-1.5", "3", "pass", "by symmetry"},
        {"first", "far", "7.5", "-inf", "2", "fail", "by Saint-Venant"},
        {"first", "lost", "nan", "1", "inf", "fail", "by Lamé"},
        {"second", "slow", "", "0", "1", "skipped", "later"},
        {"second", "finished", "", "", "", "error", "it drifts"}};
    results_as(summary_write_csv);
    ck_assert_int_eq(csv_rows("written"), 10);
    assert_rows((const char *const *)cells, 7, 5, (int[]){0, 1, 2, 6, 9});
}

TEST(each_claim_is_a_row) {
    static const char *const cells[][5] = {{"claim", "method", "verdict", "case", "evidence"},
                                           {"exact", "nodal", "limited", "patch", "3, then 4"}};
    json_t *claim = json_object(), *claims = json_pack("[o]", claim);
    for (int c = 0; c < 5; c++)
        json_object_set_new(claim, cells[0][c], json_string(cells[1][c]));
    FILE *out = begin_writing();
    summary_write_claims(out, claims);
    end_writing(out);
    json_decref(claims);
    assert_rows((const char *const *)cells, 5, 1, (int[]){0});
}

static const char READ_JUNIT[] =
    "import xml.etree.ElementTree as xml\n"
    "root = xml.parse('written').getroot()\n"
    "print(*map(root.get, ('tests', 'failures', 'errors')))\n"
    "for suite in root:\n"
    "    print(*map(suite.get, ('name', 'tests', 'failures', 'errors', 'skipped')),\n"
    "          *(mark.tag for case in suite.iter('testcase') for mark in case))\n";

TEST(junit_counts_and_marks_each_verdict) {
    ASSERT_CONTAINS(results_as(summary_write_junit), "7.5 is not in [-∞, 2]: by Saint-Venant");
    write_text("read.py", READ_JUNIT);
    ck_assert_str_eq(shell("/usr/bin/python3 read.py").out,
                     "10 2 1\nfirst 6 2 0 0 failure failure\n"
                     "second 4 0 1 3 skipped skipped skipped error\n");
}

static void write_tally(FILE *out, const json_t *results) {
    summary_print_result(out, json_array_get(results, 0));
    summary_print_result(out, json_array_get(results, 1));
    summary_print_tally(out, result_tally(results));
}

TEST(the_terminal_names_what_did_not_pass_and_counts_an_error_as_a_failure) {
    const char *text = results_as(write_tally);
    ASSERT_CONTAINS(text, "FAIL first/lost: NaN is not in [1, ∞]: by Lamé\n");
    ASSERT_CONTAINS(text, "ERROR second/finished: it drifts\n");
    ASSERT_CONTAINS(text, "4 passed, 3 failed, 3 skipped");
    ck_assert(!strstr(text, "near") && !strstr(text, "slow"));
}

static void write_page(FILE *out, const json_t *results) {
    page_write(out, ".", NULL, results, NULL);
}

/* What a reader sees, with a space for each run of tags. */
static const char *without_tags(const char *html) {
    char *text = kept_memory(strlen(html) + 1);
    for (size_t length = 0; *html; html++) {
        const bool is_tag = *html == '<';
        html += is_tag ? strcspn(html, ">") : 0;
        if (!is_tag && *html != '\n')
            text[length++] = *html;
        else if (length > 0 && text[length - 1] != ' ')
            text[length++] = ' ';
    }
    return text;
}

TEST(the_page_counts_the_verdicts_and_gives_each_check_its_numbers) {
    const char *text = without_tags(results_as(write_page));
    static const char *const parts[] = {"4 checks passed",
                                        "2 failed",
                                        "3 were skipped",
                                        "first fail 4 2 0",
                                        "second error 0 0 3",
                                        "near pass 0.25 −1.5 3 by symmetry",
                                        "far fail 7.5 −∞ 2 by Saint-Venant"};
    for (int p = 0; p < LENGTH(parts); p++)
        ASSERT_CONTAINS(text, parts[p]);
}
