/* Runs the commands of cases/walk-throughs.md, as the page has them. */
#include "tests/support/shell.h"

/* Makes a script of the page's opening and one section, which holds each command to its status. */
static const char SCRIPT[] = "/^## / { is_other = $0 != \"## \" section }\n"
                             "/^```/ { is_code = $0 == \"```sh\"; next }\n"
                             "is_other || !is_code { next }\n"
                             "split($0, part, / +# status /) == 1 { print; next }\n"
                             "{ gsub(/ or /, \"|\", part[2])\n"
                             "  print \"status=0; \" part[1] \" || status=$?\"\n"
                             "  print \"case $status in \" part[2] \") ;; *) exit 99 ;; esac\" }\n";

#define PAGE "\"$SOURCE/cases/walk-throughs.md\""
#define FOLDER "flexy-out/walk/"

static const char *follow(const char *section) {
    write_text("script.awk", SCRIPT);
    const outcome run =
        shell("ln -s \"$SOURCE/cases\" \"$SOURCE/solver\" . && ln -s '%s' build && "
              "awk -v section=\"%s\" -f script.awk " PAGE " >walk.sh && sh -e walk.sh",
              build_folder(), section);
    ASSERT_STATUS(run, 0);
    return run.out;
}

static void assert_printed_as_quoted(const char *out, const char *words) {
    ASSERT_CONTAINS(out, words);
    ASSERT_CONTAINS(shell("cat " PAGE).out, formatted("`%s`", words));
}

TEST(a_scheme_is_validated) {
    const char *out = follow("Validate a scheme");
    assert_printed_as_quoted(out, "The scheme triangles breaks no promise");
    assert_printed_as_quoted(out, "BREAKS its promise: keeps energy");
    for (int row = 2; row < 6; row += 3) {
        ASSERT_NEAR(csv_number(FOLDER "orders/errors.csv", "error.l2.order", row), 2, 0.2);
        ASSERT_NEAR(csv_number(FOLDER "orders/errors.csv", "error.h1.order", row), 1, 0.2);
    }
    ck_assert(file_exists(FOLDER "orders/index.html"));
}

TEST(a_papers_figure_is_made) {
    follow("Make a paper's figure");
    for (int degree = 1; degree <= 3; degree++)
        ASSERT_NEAR(csv_number(FOLDER "paper/errors.csv", "error.l2.order", 3 * degree - 1),
                    degree + 1, 0.2);
    ASSERT_CONTAINS(read_text(FOLDER "paper/error-h.svg"), "Q3");
    ASSERT_CONTAINS(read_text(FOLDER "paper/errors.tex"), "Polynomial");
    ck_assert(file_exists(FOLDER "paper/error-h.pdf") && file_exists(FOLDER "paper/run.json"));
}

TEST(a_regression_is_caught) {
    assert_printed_as_quoted(follow("Catch a regression"), "its answer is off by");
    ck_assert(file_exists(FOLDER "speed/junit.xml"));
}
