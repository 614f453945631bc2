/* Writes text so that it stays text in each of the output languages, and numbers for people. */
#ifndef REPORTS_TEXT_H
#define REPORTS_TEXT_H

#include <stdio.h>

/* Quoted where needed. What a spreadsheet would take for a formula gets an apostrophe before it. */
void put_csv(FILE *out, const char *text);

/* For XML and HTML, in content and in attributes. */
void put_markup(FILE *out, const char *text);
void put_latex(FILE *out, const char *text);

/* A whole string literal, with its quotes. Use it with `noenhanced`. */
void put_gnuplot(FILE *out, const char *text);

/* On one line, without control characters. */
void put_plain(FILE *out, const char *text);

/* A formatted string that lasts to the end of the statement. */
typedef struct {
    char text[512];
} phrase;

__attribute__((format(printf, 1, 2))) phrase phrase_of(const char *format, ...);
#define TEXT(...) (phrase_of(__VA_ARGS__).text)

/* In characters. */
int text_width(const char *text);

typedef struct {
    char text[40];
} numeral;

/* The shortest that reads back exactly. */
numeral numeral_exact(double x);

/* As printf's %e, %f or %g, with a bare exponent: 1.2e-5. NaN is a dash. The style 'p' is %g with
 * its trailing zeros. */
numeral numeral_rounded(double x, char style, int digits);

/* Rounded at the second digit of its uncertainty, to between 2 and 10 significant digits. */
numeral numeral_within(double x, double uncertainty);

/* The text of one of these, as a numeral again. */
numeral numeral_of(const char *text);

/* A rounded numeral, with a true minus sign and a power of ten. */
void put_numeral_html(FILE *out, numeral number);
void put_numeral_latex(FILE *out, numeral number);

#endif
