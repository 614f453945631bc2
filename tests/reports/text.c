#include "reports/text.h"
#include "tests/support/test.h"

#include <stdlib.h>

static const struct {
    void (*put)(FILE *, const char *);
    const char *text, *written;
} ESCAPES[] = {{put_csv, "a,\"b\"", "\"a,\"\"b\"\"\""},
               {put_csv, "=1+2", "'=1+2"},
               {put_csv, "-1.5", "-1.5"},
               {put_markup, "<a & \"b\">", "&lt;a &amp; &quot;b&quot;&gt;"},
               {put_latex, "$a_1 & 5% ν", "\\$a\\_1 \\& 5\\% $\\nu$"},
               {put_gnuplot, "`ls` @a \"\\", "\"\\140ls\\140 \\100a \\\"\\134\""},
               {put_plain, "a\nb\033", "a b "}};

TEST_EACH(text_is_escaped_for_each_language, LENGTH(ESCAPES)) {
    char *written = NULL;
    size_t size;
    FILE *out = open_memstream(&written, &size);
    ESCAPES[_i].put(out, ESCAPES[_i].text);
    fclose(out);
    ck_assert_str_eq(written, ESCAPES[_i].written);
    free(written);
}

TEST(numbers_read_back_exactly) {
    for (int case_run = 0; case_run < 2000; case_run++) {
        const double x = random_between(-1, 1) / 3 * pow(10, random_between(-300, 300));
        ASSERT_NEAR(strtod(numeral_exact(x).text, NULL), x, 0);
    }
    ck_assert_str_eq(numeral_exact(0.1).text, "0.1");
    ck_assert_str_eq(numeral_rounded(-1.234e-5, 'e', 1).text, "-1.2e-5");
    ck_assert_str_eq(numeral_rounded(-1e-9, 'f', 2).text, "0.00");
}
