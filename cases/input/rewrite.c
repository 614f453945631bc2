#include "cases/input/rewrite.h"

#include "cases/input/suggest.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const FUNCTIONS[] = {
    "sin",   "cos",   "tan",   "asin", "acos", "atan", "atan2", "sinh",  "cosh", "tanh",
    "asinh", "acosh", "atanh", "exp",  "log",  "ln",   "log2",  "log10", "sqrt", "abs",
    "sign",  "rint",  "floor", "ceil", "min",  "max",  "pow",   "hypot", "mod",  NULL};

/* What word processors put in place of a minus, a times and a space. */
static const struct {
    const char *typed;
    char meant;
} LOOKALIKES[] = {{"−", '-'},      {"–", '-'},      {"×", '*'},     {"·", '*'},
                  {"\u00A0", ' '}, {"\u202F", ' '}, {"\u200B", ' '}};

static size_t lookalike(const char *at, char *meant) {
    for (size_t i = 0; i < sizeof LOOKALIKES / sizeof *LOOKALIKES; i++) {
        if (strncmp(at, LOOKALIKES[i].typed, strlen(LOOKALIKES[i].typed)) == 0) {
            *meant = LOOKALIKES[i].meant;
            return strlen(LOOKALIKES[i].typed);
        }
    }
    return 0;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    char ignored;
    while ((isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] & 0x80) &&
           !lookalike(text + length, &ignored))
        length++;
    return isdigit((unsigned char)*text) ? 0 : length;
}

bool is_name(const char *text) {
    return *text && name_length(text) == strlen(text);
}

static int variable_number(const char *name) {
    for (int i = 0; i < VARIABLES; i++)
        if (strcmp(VARIABLE_NAMES[i], name) == 0)
            return i;
    return -1;
}

bool is_reserved(const char *name) {
    return strcmp(name, "pi") == 0 || variable_number(name) >= 0;
}

static void append(rewritten *formula, const char *text, size_t length) {
    if (formula->length + length < sizeof formula->text) {
        memcpy(formula->text + formula->length, text, length);
        formula->text[formula->length + length] = '\0';
    }
    formula->length += length;
}

static bool put_number(rewritten *formula, double number) {
    char name[16];
    append(formula, name,
           (size_t)snprintf(name, sizeof name, " " NUMBER_NAME, formula->number_count));
    formula->numbers[formula->number_count++] = number;
    return true;
}

static bool put_function(const datum *v, const char *name, rewritten *formula) {
    suggestion best = {.typed = name};
    for (const char *const *each = FUNCTIONS; *each; each++)
        suggest(&best, *each);
    append(formula, name, strlen(name));
    return strcmp(best.nearest, name) == 0 ||
           fault(v->at, "there is no function '%.60s'; the nearest is '%s'", name, best.nearest);
}

static int kind_of_variable(int number) {
    return number < 3 ? SEES_BOX : number < 6 ? SEES_REST : SEES_TIME;
}

static bool put_variable(const algebra *known, const datum *v, int number, int sees,
                         rewritten *formula) {
    const char *name = VARIABLE_NAMES[number];
    if (!(sees & kind_of_variable(number)))
        return fault(v->at, "this value cannot depend on %s; it may use %s", name,
                     sees == 0           ? "pi and the parameters"
                     : sees == SEES_BOX  ? "the box coordinates u, v and w"
                     : sees == SEES_TIME ? "the time t"
                                         : "u, v, w, x, y and z");
    if (known->dim == 2 && number % 3 == 2)
        return fault(v->at, "a 2D body has no coordinate %s", name);
    formula->uses |= kind_of_variable(number);
    append(formula, " ", 1);
    append(formula, name, 1);
    return true;
}

static bool put_name(const algebra *known, const datum *v, const char *name, int sees,
                     rewritten *formula) {
    if (strcmp(name, "pi") == 0)
        return put_number(formula, M_PI);
    if (variable_number(name) >= 0)
        return put_variable(known, v, variable_number(name), sees, formula);
    for (size_t p = 0; p < known->parameter_count; p++)
        if (strcmp(known->parameters[p].name, name) == 0)
            return put_number(formula, known->parameters[p].number);
    if (strstr(name, "“") || strstr(name, "”") || strstr(name, "‘") || strstr(name, "’"))
        return fault(v->at, "'%.60s' has curly quotes: use straight ones", v->text);
    suggestion best = {.typed = name};
    for (size_t p = 0; p < known->parameter_count; p++)
        suggest(&best, known->parameters[p].name);
    for (int i = 0; i < VARIABLES; i++)
        if (sees & kind_of_variable(i))
            suggest(&best, VARIABLE_NAMES[i]);
    suggest(&best, "pi");
    return fault(v->at, "the name '%.60s' is not defined above; the nearest is '%s'", name,
                 best.nearest);
}

/* Decimal only: strtod would read hexadecimal too. */
static size_t number_length(const char *text) {
    static const char DIGITS[] = "0123456789";
    size_t length = strspn(text, DIGITS);
    if (text[length] == '.' && (length > 0 || isdigit((unsigned char)text[1])))
        length += 1 + strspn(text + length + 1, DIGITS);
    if (length == 0 || tolower((unsigned char)text[length]) != 'e')
        return length;
    const size_t digits_at = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');
    return isdigit((unsigned char)text[digits_at]) ? digits_at + strspn(text + digits_at, DIGITS)
                                                   : length;
}

static bool put_numeral(const datum *v, const char *at, size_t length, rewritten *formula) {
    const char *after = at + length + strspn(at + length, " ");
    if (name_length(after) > 0)
        return fault(v->at,
                     "in '%.60s', '%.*s' follows a number: write no units, and * to multiply",
                     v->text, (int)name_length(after), after);
    if (number_length(after) > 0)
        return fault(v->at, "in '%.60s' one number follows another: write no separators", v->text);
    const double number = strtod(at, NULL);
    return isfinite(number) ? put_number(formula, number)
                            : fault(v->at, "'%.60s' is not finite", v->text);
}

static bool put_symbol(const datum *v, const char *at, rewritten *formula) {
    if (*at == '=')
        return fault(v->at, "'%.60s' has a lone '=': compare with ==", v->text);
    if (at[0] == '*' && at[1] == '*')
        return fault(v->at, "'%.60s' has '**': write a power with ^", v->text);
    if (!strchr("+-*/^()<>=!&|?:, \t\r\n", *at))
        return fault(v->at, "'%.60s' is not a formula: it holds '%c'", v->text, *at);
    append(formula, isspace((unsigned char)*at) ? " " : at, 1);
    return true;
}

/* For each open parenthesis: where the right side of its last comparison starts, or 0 if the
 * operand in hand follows none. */
typedef struct {
    size_t start[LONGEST_FORMULA + 1];
    int depth;
} comparisons;

static size_t comparison_length(const char *at) {
    return !strchr("<>=!", *at) ? 0 : at[1] == '=' ? 2 : *at == '<' || *at == '>';
}

/* Writes `a < x < b` as `a < x && x < b`. */
static void put_comparison(const char *at, size_t length, comparisons *open, rewritten *formula) {
    const size_t start = open->start[open->depth], end = formula->length;
    if (start > 0) {
        append(formula, "&&", 2);
        append(formula, formula->text + (start < sizeof formula->text ? start : 0), end - start);
    }
    append(formula, at, length);
    open->start[open->depth] = formula->length;
}

static void track_symbol(char symbol, comparisons *open) {
    open->depth += (symbol == '(') - (symbol == ')' && open->depth > 0);
    if (strchr("(&|?:,", symbol))
        open->start[open->depth] = 0;
}

bool rewrite(const algebra *known, const datum *v, int sees, rewritten *formula) {
    formula->text[0] = '\0';
    formula->length = 0;
    formula->uses = formula->number_count = 0;
    comparisons open = {.depth = 0};
    bool good = true;
    for (const char *at = v->text; good && *at;) {
        char meant, name[LONGEST_FORMULA + 1];
        size_t length;
        if ((length = lookalike(at, &meant)) > 0) {
            append(formula, &meant, 1);
        } else if ((length = number_length(at)) > 0) {
            good = put_numeral(v, at, length, formula);
        } else if ((length = name_length(at)) > 0) {
            snprintf(name, sizeof name, "%.*s", (int)length, at);
            const size_t gap = strspn(at + length, " ");
            const bool is_call = at[length + gap] == '(';
            good =
                is_call ? put_function(v, name, formula) : put_name(known, v, name, sees, formula);
            length += is_call ? gap : 0;
        } else if ((length = comparison_length(at)) > 0) {
            const bool is_near = sees & NEARLY_EQUAL && *at == '=';
            put_comparison(is_near ? NEAR_OPERATOR : at, is_near ? 1 : length, &open, formula);
        } else {
            good = put_symbol(v, at, formula);
            track_symbol(*at, &open);
            length = 1;
        }
        at += length;
    }
    return good && (formula->length < sizeof formula->text ||
                    fault(v->at, "the formula is too long once its parameters are filled in"));
}
