#include "page.h"

#include "file.h"
#include "layout.h"
#include "table.h"
#include "text.h"

#include <string.h>
#include <unistd.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Flexy report</title>\n<style>\n"
    "body{font:16px/1.5 Helvetica,Arial,sans-serif;color:#1a1a1a;background:#fff;max-width:66rem;"
    "margin:2rem auto;padding:0 1rem}\n"
    "h2{margin-top:3rem;border-top:2px solid #1a1a1a;padding-top:1rem}\n"
    "p,li{max-width:50rem}a{color:#0061a0}.question{font-size:1.15rem;font-style:italic}\n"
    "table{border-collapse:collapse;font-size:.88rem;border-top:2px solid;border-bottom:2px "
    "solid}\n"
    "th,td{padding:.15rem .6rem;text-align:left;vertical-align:baseline}th{border-bottom:1px "
    "solid}\n"
    ".n{text-align:right}td.n{white-space:nowrap}sup{line-height:0}.group{border-top:1px solid "
    "#ddd}\n"
    ".grid{display:flex;flex-wrap:wrap;gap:2rem;margin:2rem 0;align-items:flex-start}\n"
    "figure{margin:0;flex:0 1 32rem;max-width:100%;overflow-x:auto}figure.wide{flex-basis:100%}\n"
    "figure.table{flex:0 1 auto;min-width:min(32rem,100%)}.table "
    "figcaption{width:0;min-width:100%}\n"
    "img{width:100%}figcaption,.note{font-size:.88rem;color:#444;margin:.4rem 0}\n"
    ".pass{color:#00704f}.fail,.error{color:#b84000;font-weight:bold}.skipped{color:#666}\n"
    ".confirmed{color:#00704f}.refuted{color:#b84000}.limited{color:#8a6100}.untested,small{color:#"
    "666}\n"
    ".claims td{padding:.35rem .6rem}.claims td[rowspan]{width:38%}\n"
    "summary{cursor:pointer;font-weight:bold;margin-bottom:.5rem}\n"
    "</style>\n</head>\n<body>\n<h1>Flexy report</h1>\n";

static void put_element(FILE *out, const char *open, const char *text, const char *close) {
    fputs(open, out);
    put_markup(out, text);
    fputs(close, out);
}

static verdict overall(tally total) {
    return total.count[ERROR]  ? ERROR
           : total.count[FAIL] ? FAIL
           : total.count[PASS] ? PASS
                               : SKIPPED;
}

static void put_verdict(FILE *out, verdict outcome) {
    fprintf(out, "<td class=\"%s\">%s", verdict_name(outcome), verdict_name(outcome));
}

static void put_overview(FILE *out, const json_t *run, const json_t *results) {
    const tally total = result_tally(results);
    fprintf(out, "<p class=\"%s\">%d checks passed, %d failed and %d were skipped.",
            verdict_name(overall(total)), total.count[PASS], total.count[FAIL],
            total.count[SKIPPED]);
    if (total.behaviour > 0)
        fprintf(out, " Of those passed, %d test a figure and %d behaviour only.",
                total.count[PASS] - total.behaviour, total.behaviour);
    if (total.count[ERROR])
        fprintf(out, " Cases that could not be finished: %d.", total.count[ERROR]);
    fputs("</p>\n<table>\n<tr><th>Case</th><th>Verdict</th><th class=\"n\">Passed</th>"
          "<th class=\"n\">Failed</th><th class=\"n\">Skipped</th>"
          "<th class=\"n\">Passed on behaviour only</th><th>Question</th></tr>\n",
          out);
    size_t r;
    const json_t *result;
    json_array_foreach(results, r, result) {
        const char *name = text_at(result, "name");
        const tally own = result_tally(result);
        fprintf(out, "<tr><td style=\"white-space:nowrap\"><a href=\"#%s\">%s</a></td>", name,
                name);
        put_verdict(out, overall(own));
        fputs(result_same_build(run, result) ? "</td>" : " (another build)</td>", out);
        const int counts[] = {own.count[PASS], own.count[FAIL], own.count[SKIPPED], own.behaviour};
        for (size_t k = 0; k < sizeof counts / sizeof *counts; k++)
            fprintf(out, "<td class=\"n\">%d</td>", counts[k]);
        put_element(out, "<td>", text_at(result, "question"), "</td></tr>\n");
    }
    fputs("</table>\n<p class=\"note\">A method that is known to be wrong passes by being wrong by "
          "the amount that theory predicts. Where no theory gives the amount, the check is of "
          "behaviour only: it shows that something happens, and vouches for no figure. All checks: "
          "<a href=\"checks.csv\">checks.csv</a>, <a href=\"junit.xml\">junit.xml</a>.</p>\n",
          out);
}

/* To the claim's table and figure, where they have been written. */
static void put_evidence_links(FILE *out, const char *folder, const json_t *claim) {
    static const char *const kinds[][2] = {{"table", ".csv"}, {"figure", ".svg"}};
    const char *within = text_at(claim, "case");
    for (size_t k = 0; k < 2 && is_safe_name(within); k++) {
        const char *name = text_at(claim, kinds[k][0]);
        const path file = path_in(path_in(folder, within, "").text, name, kinds[k][1]);
        if (is_safe_name(name) && access(file.text, F_OK) == 0)
            fprintf(out, " <a href=\"#%s.%s\">%s</a>", within, name, kinds[k][0]);
    }
}

static void put_claims(FILE *out, const char *folder, const json_t *claims) {
    fputs("<h2 id=\"claims\">The thesis&#39;s claims</h2>\n<p class=\"note\">Each verdict follows "
          "from measured values, by the rule under it; <i>limited</i> means true within a measured "
          "range. "
          "Also as <a href=\"claims.csv\">claims.csv</a>.</p>\n<table class=\"claims\">\n"
          "<tr><th>Claim</th><th>Method</th><th>Verdict</th><th>Evidence</th></tr>\n",
          out);
    for (size_t c = 0, rows_left = 0; c < json_array_size(claims); c++, rows_left--) {
        const json_t *claim = json_array_get(claims, c);
        const char *name = text_at(claim, "claim");
        fputs(rows_left ? "<tr>" : "<tr class=\"group\">", out);
        if (rows_left == 0) {
            while (c + rows_left < json_array_size(claims) &&
                   strcmp(text_at(json_array_get(claims, c + rows_left), "claim"), name) == 0)
                rows_left++;
            fprintf(out, "<td rowspan=\"%zu\">", rows_left);
            put_element(out, "<b>", name, "</b><br>");
            put_element(out, "", text_at(claim, "says"), "");
            if (*text_at(claim, "caveat"))
                put_element(out, "<br><small><b>Caveat.</b> ", text_at(claim, "caveat"),
                            "</small>");
            fputs("</td>", out);
        }
        put_element(out, "<td>", text_at(claim, "method"), "</td>");
        put_element(out, "<td class=\"", text_at(claim, "verdict"), "\">");
        put_element(out, "", text_at(claim, "verdict"), "</td>");
        put_element(out, "<td>", text_at(claim, "evidence"), "");
        put_evidence_links(out, folder, claim);
        put_element(out, "<br><small>", text_at(claim, "rule"), "</small></td></tr>\n");
    }
    fputs("</table>\n", out);
}

/* Links to those of the item's files that exist. */
static void put_links(FILE *out, const char *folder, const char *within, const char *name) {
    static const char *const kinds[][2] = {{".pdf", "PDF"}, {".svg", "SVG"},    {".png", "PNG"},
                                           {".gif", "GIF"}, {".gp", "gnuplot"}, {".tex", "LaTeX"},
                                           {".csv", "CSV"}};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        const path link = path_in(within, name, kinds[k][0]);
        if (access(path_in(folder, link.text, "").text, F_OK) == 0)
            fprintf(out, " <a href=\"%s\">%s</a>", link.text, kinds[k][1]);
    }
}

static void put_figure(FILE *out, const char *folder, const char *within, const json_t *figure) {
    const char *name = text_at(figure, "name"), *caption = text_at(figure, "caption");
    const path picture = path_in(within, name, flag_at(figure, "moves") ? ".gif" : ".svg");
    if (access(path_in(folder, picture.text, "").text, F_OK) != 0)
        return;
    fprintf(out, "<figure id=\"%s.%s\"%s><img src=\"%s\"", within, name,
            number_at(figure, "columns") > 1 &&
                    json_array_size(json_object_get(figure, "panels")) > 1
                ? " class=\"wide\""
                : "",
            picture.text);
    put_element(out, " alt=\"", caption, "\">");
    put_element(out, "<figcaption>", caption, "");
    if (undrawn_points(figure) > 0)
        fprintf(out, " Points that the axes cannot show, such as exact zeros: %d.",
                undrawn_points(figure));
    put_links(out, folder, within, name);
    fputs("</figcaption></figure>\n", out);
}

static void put_table(FILE *out, const char *folder, const char *within, const json_t *table) {
    if (json_array_size(json_object_get(table, "rows")) == 0)
        return;
    fprintf(out, "<figure class=\"table\" id=\"%s.%s\">", within, text_at(table, "name"));
    put_element(out, "<figcaption>", text_at(table, "caption"), "");
    put_links(out, folder, within, text_at(table, "name"));
    fputs("</figcaption>\n", out);
    table_write_html(out, table);
    fputs("</figure>\n", out);
}

static void put_checks(FILE *out, const json_t *result) {
    const json_t *checks = json_object_get(result, "checks");
    const verdict outcome = overall(result_tally(result));
    if (json_array_size(checks) == 0)
        return;
    fprintf(
        out,
        "<details%s><summary>Checks (%zu)</summary>\n<table>\n<tr><th>Check</th><th>Verdict</th>"
        "<th class=\"n\">Value</th><th class=\"n\">Low</th><th class=\"n\">High</th>"
        "<th>Reason</th></tr>\n",
        outcome == FAIL || outcome == ERROR ? " open" : "", json_array_size(checks));
    size_t c;
    const json_t *check;
    json_array_foreach(checks, c, check) {
        put_element(out, "<tr><td>", text_at(check, "name"), "</td>");
        put_verdict(out, check_verdict(check));
        if (is_behaviour_check(check))
            fputs("<br><small>behaviour&nbsp;only</small>", out);
        static const char *const keys[] = {"value", "low", "high"};
        for (size_t k = 0; k < 3; k++) {
            fputs("</td><td class=\"n\">", out);
            put_numeral_html(out, numeral_rounded(number_at(check, keys[k]), 'g', 6));
        }
        put_element(out, "</td><td>", text_at(check, "reason"), "</td></tr>\n");
    }
    fputs("</table>\n</details>\n", out);
}

static void put_result(FILE *out, const char *folder, const json_t *run, const json_t *result) {
    const char *name = text_at(result, "name");
    fprintf(out, "<h2 id=\"%s\">%s</h2>\n", name, name);
    put_element(out, "<p class=\"question\">", text_at(result, "question"), "</p>\n");
    if (!result_same_build(run, result))
        put_element(out, "<p class=\"note\">This result is from another build, of commit ",
                    text_at(json_object_get(result, "run"), "commit"), ".</p>\n");
    put_element(out, "<p>", text_at(result, "setup"), "</p>\n<ul>\n");
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(result, "findings"), i, item) {
        put_element(out, "<li>", json_is_string(item) ? json_string_value(item) : "", "</li>\n");
    }
    json_array_foreach(json_object_get(result, "files"), i, item) {
        const path link = path_in(result_folder(result), text_at(item, "name"), "");
        if (access(path_in(folder, link.text, "").text, F_OK) != 0)
            continue;
        fprintf(out, "<li><a href=\"%s\">%s</a>: ", link.text, text_at(item, "name"));
        put_element(out, "", text_at(item, "caption"), "</li>\n");
    }
    fputs("</ul>\n", out);
    put_checks(out, result);
    fputs("<div class=\"grid\">\n", out);
    json_array_foreach(json_object_get(result, "figures"), i, item) {
        put_figure(out, folder, result_folder(result), item);
    }
    fputs("</div>\n<div class=\"grid\">\n", out);
    json_array_foreach(json_object_get(result, "tables"), i, item) {
        put_table(out, folder, result_folder(result), item);
    }
    fputs("</div>\n", out);
}

void page_write(FILE *out, const char *folder, const json_t *run, const json_t *results,
                const json_t *claims) {
    fputs(HEAD, out);
    if (tally_total(result_tally(results)) > 0)
        put_overview(out, run, results);
    if (json_array_size(claims) > 0)
        put_claims(out, folder, claims);
    size_t r;
    const json_t *result;
    json_array_foreach(results, r, result) {
        put_result(out, folder, run, result);
    }
    put_element(out, "<hr>\n<p class=\"note\">Flexy ", text_at(run, "version"), "");
    put_element(out, ", commit ", text_at(run, "commit"), "");
    put_element(out, ", on ", text_at(run, "cpu"),
                ". More in <a href=\"run.json\">run.json</a>.</p>\n</body>\n</html>\n");
}
