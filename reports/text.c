#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *from, *to;
} replacement;

/* Any other control character becomes a space. */
static void put_replacing(FILE *out, const char *text, const replacement *table) {
    while (*text) {
        const replacement *entry = table;
        while (entry->from && strncmp(text, entry->from, strlen(entry->from)) != 0)
            entry++;
        if (entry->from)
            fputs(entry->to, out);
        else
            fputc(iscntrl((unsigned char)*text) ? ' ' : *text, out);
        text += entry->from ? strlen(entry->from) : 1;
    }
}

void put_csv(FILE *out, const char *text) {
    static const replacement table[] = {{"\"", "\"\""}, {"\n", "\n"}, {0}};
    char *end;
    const bool is_number = isfinite(strtod(text, &end)) && !*end;
    const bool quoted = strpbrk(text, ",\"\n") != NULL;
    if (quoted)
        fputc('"', out);
    if (*text && strchr("=+-@", *text) && !is_number)
        fputc('\'', out);
    put_replacing(out, text, table);
    if (quoted)
        fputc('"', out);
}

void put_markup(FILE *out, const char *text) {
    static const replacement table[] = {{"&", "&amp;"},
                                        {"<", "&lt;"},
                                        {">", "&gt;"},
                                        {"\"", "&quot;"},
                                        {"'", "&#39;"},
                                        {"\n", "&#10;"},
                                        {0}};
    put_replacing(out, text, table);
}

void put_latex(FILE *out, const char *text) {
    /* The symbols are those that pdflatex cannot read as UTF-8. */
    static const replacement table[] = {{"\\", "\\textbackslash{}"},
                                        {"{", "\\{"},
                                        {"}", "\\}"},
                                        {"$", "\\$"},
                                        {"&", "\\&"},
                                        {"#", "\\#"},
                                        {"%", "\\%"},
                                        {"_", "\\_"},
                                        {"^", "\\textasciicircum{}"},
                                        {"~", "\\textasciitilde{}"},
                                        {"<", "\\textless{}"},
                                        {">", "\\textgreater{}"},
                                        {"|", "\\textbar{}"},
                                        {"`", "\\textasciigrave{}"},
                                        {"\"", "\\texttt{\"}"},
                                        {"[", "{[}"},
                                        {"*", "{*}"},
                                        {"--", "-{}-"},
                                        {"−", "$-$"},
                                        {"≤", "$\\le$"},
                                        {"≥", "$\\ge$"},
                                        {"≈", "$\\approx$"},
                                        {"√", "$\\surd$"},
                                        {"∞", "$\\infty$"},
                                        {"∇", "$\\nabla$"},
                                        {"L²", "$L^2$"},
                                        {"H¹", "$H^1$"},
                                        {"⁰", "$^0$"},
                                        {"⁴", "$^4$"},
                                        {"⁵", "$^5$"},
                                        {"⁶", "$^6$"},
                                        {"⁷", "$^7$"},
                                        {"⁸", "$^8$"},
                                        {"⁹", "$^9$"},
                                        {"⁻", "$^-$"},
                                        {"₀", "$_0$"},
                                        {"₁", "$_1$"},
                                        {"₂", "$_2$"},
                                        {"₃", "$_3$"},
                                        {"₄", "$_4$"},
                                        {"₅", "$_5$"},
                                        {"₆", "$_6$"},
                                        {"₇", "$_7$"},
                                        {"₈", "$_8$"},
                                        {"₉", "$_9$"},
                                        {"ₕ", "$_h$"},
                                        {"‖", "$\\|$"},
                                        {"∂", "$\\partial$"},
                                        {"≠", "$\\ne$"},
                                        {"Θ", "$\\Theta$"},
                                        {"Λ", "$\\Lambda$"},
                                        {"Π", "$\\Pi$"},
                                        {"Φ", "$\\Phi$"},
                                        {"Ψ", "$\\Psi$"},
                                        {"α", "$\\alpha$"},
                                        {"β", "$\\beta$"},
                                        {"γ", "$\\gamma$"},
                                        {"δ", "$\\delta$"},
                                        {"ε", "$\\varepsilon$"},
                                        {"ζ", "$\\zeta$"},
                                        {"η", "$\\eta$"},
                                        {"θ", "$\\theta$"},
                                        {"κ", "$\\kappa$"},
                                        {"λ", "$\\lambda$"},
                                        {"μ", "$\\mu$"},
                                        {"ν", "$\\nu$"},
                                        {"ξ", "$\\xi$"},
                                        {"π", "$\\pi$"},
                                        {"ρ", "$\\rho$"},
                                        {"σ", "$\\sigma$"},
                                        {"τ", "$\\tau$"},
                                        {"φ", "$\\varphi$"},
                                        {"χ", "$\\chi$"},
                                        {"ψ", "$\\psi$"},
                                        {"ω", "$\\omega$"},
                                        {"Γ", "$\\Gamma$"},
                                        {"Δ", "$\\Delta$"},
                                        {"Σ", "$\\Sigma$"},
                                        {"Ω", "$\\Omega$"},
                                        {0}};
    put_replacing(out, text, table);
}

void put_gnuplot(FILE *out, const char *text) {
    /* Backticks would run a command and @ a macro, even inside quotes. */
    static const replacement table[] = {
        {"\\", "\\134"}, {"\"", "\\\""}, {"`", "\\140"}, {"@", "\\100"}, {0}};
    fputc('"', out);
    put_replacing(out, text, table);
    fputc('"', out);
}

void put_plain(FILE *out, const char *text) {
    put_replacing(out, text, &(const replacement){0});
}

int text_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += ((unsigned char)*text & 0xC0) != 0x80;
    return width;
}

numeral numeral_exact(double x) {
    numeral number = {"nan"};
    for (int digits = 15; digits <= 17 && !isnan(x); digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, x + 0.0);
        if (strtod(number.text, NULL) == x)
            break;
    }
    return number;
}

static numeral with_significant_digits(double x, int digits) {
    numeral number;
    snprintf(number.text, sizeof number.text, "%.*e", digits - 1, x);
    const int exponent = (int)strtol(strchr(number.text, 'e') + 1, NULL, 10);
    if (exponent >= -3 && exponent < digits)
        snprintf(number.text, sizeof number.text, "%.*f", digits - 1 - exponent, x);
    return number;
}

numeral numeral_rounded(double x, char style, int digits) {
    if (isnan(x))
        return (numeral){"–"};
    if (isinf(x))
        return x > 0 ? (numeral){"∞"} : (numeral){"-∞"};
    numeral number = {"0"};
    digits = digits < 0 ? 0 : digits > 17 ? 17 : digits;
    if (style == 'f' && fabs(x) < 1e15)
        snprintf(number.text, sizeof number.text, "%.*f", digits,
                 fabs(x) < 0.5 * pow(10, -digits) ? 0 : x);
    else if (x != 0 && style == 'p')
        number = with_significant_digits(x, digits > 0 ? digits : 1);
    else if (x != 0)
        snprintf(number.text, sizeof number.text, style == 'e' ? "%.*e" : "%.*g", digits, x);
    char *exponent = strchr(number.text, 'e');
    if (exponent && strcmp(exponent, "e+00") == 0)
        *exponent = '\0';
    else if (exponent)
        snprintf(exponent, 6, "e%d", (int)strtol(exponent + 1, NULL, 10) % 1000);
    return number;
}

numeral numeral_within(double x, double uncertainty) {
    const double digits = floor(log10(fabs(x))) - floor(log10(uncertainty)) + 2;
    return numeral_rounded(x, 'p', isinf(uncertainty) ? 3 : (int)fmin(fmax(digits, 2), 10));
}

numeral numeral_of(const char *text) {
    numeral number;
    snprintf(number.text, sizeof number.text, "%s", text);
    return number;
}

void put_numeral_html(FILE *out, numeral number) {
    static const replacement table[] = {{"-", "−"}, {"e", "×10<sup>"}, {0}};
    put_replacing(out, number.text, table);
    if (strchr(number.text, 'e'))
        fputs("</sup>", out);
}

void put_numeral_latex(FILE *out, numeral number) {
    static const replacement table[] = {
        {"e", "\\times10^{"}, {"∞", "\\infty"}, {"–", "\\mbox{--}"}, {0}};
    fputc('$', out);
    put_replacing(out, number.text, table);
    fputs(strchr(number.text, 'e') ? "}$" : "$", out);
}

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
