#include "cases/input/formula.h"

#include "cases/input/rewrite.h"

#include <limits.h>
#include <math.h>
#include <muParserDLL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a field's function is given. muparser reads the variables from `point`. */
typedef struct {
    muParserHandle_t parser[3]; /* NULL for a constant */
    double constant[3];
    flexy_point *point;
    int uses;
} compiled;

void algebra_free(algebra *known) {
    while (known->formula_count > 0)
        mupRelease(known->parsers[--known->formula_count]);
}

/* muparser lacks the first two, and its own forms of the rest lose digits. */
static const struct {
    const char *name;
    double (*function)(double);
} FROM_LIBM[] = {{"floor", floor}, {"ceil", ceil}, {"asinh", asinh}, {"acosh", acosh},
                 {"atanh", atanh}, {"log2", log2}, {"log10", log10}};

static double is_near(double a, double b) {
    return fabs(a - b) <= (a == 0 || b == 0 ? 1e-13 : 1e-6 * fmax(fabs(a), fabs(b)));
}

static muParserHandle_t parser_for(document *owner, const rewritten *formula, flexy_point *point) {
    muParserHandle_t parser = mupCreate(muBASETYPE_FLOAT);
    for (int i = 0; i < VARIABLES; i++)
        mupDefineVar(parser, VARIABLE_NAMES[i],
                     i < 3   ? &point->box[i]
                     : i < 6 ? &point->rest[i - 3]
                             : &point->time);
    double *numbers = document_take(owner, (size_t)formula->number_count, sizeof *numbers);
    for (int n = 0; n < formula->number_count; n++) {
        char name[16];
        snprintf(name, sizeof name, NUMBER_NAME, n);
        numbers[n] = formula->numbers[n];
        mupDefineVar(parser, name, &numbers[n]);
    }
    for (size_t f = 0; f < sizeof FROM_LIBM / sizeof *FROM_LIBM; f++)
        mupDefineFun1(parser, FROM_LIBM[f].name, FROM_LIBM[f].function, true);
    mupDefineFun2(parser, "pow", pow, true);
    mupDefineFun2(parser, "hypot", hypot, true);
    mupDefineFun2(parser, "mod", fmod, true);
    enum { AS_A_COMPARISON = 4 }; /* between && and + */
    mupDefineOprt(parser, NEAR_OPERATOR, is_near, AS_A_COMPARISON, muOPRT_ASCT_LEFT, false);
    mupSetExpr(parser, formula->text);
    return parser;
}

/* muparser finds its errors at the first evaluation. Its messages would quote the rewritten text.
 */
static bool first_value(muParserHandle_t parser, const datum *v, double *number) {
    int results = 0;
    const double *stack = mupEvalMulti(parser, &results);
    if (mupError(parser)) {
        const char *message = mupGetErrorMsg(parser), *place = strstr(message, " at ");
        int length = (int)strcspn(message, "\"");
        length = place && place - message < length ? (int)(place - message) : length;
        if (strstr(message, "function") || strstr(message, "Function"))
            return fault(v->at, "'%.60s' gives a function the wrong number of arguments", v->text);
        return fault(v->at, "'%.60s' is not a formula: %.*s", v->text, length, message);
    }
    if (results != 1)
        return fault(v->at, "'%.60s' has a comma: write a decimal point, as in 0.3", v->text);
    *number = stack[0];
    return true;
}

/* With or without a sign. It then needs no parser. */
static bool is_plain_number(const rewritten *formula, double *number) {
    const char *sign = formula->text + strspn(formula->text, " ");
    const char *name = sign + (*sign == '-' || *sign == '+');
    int index, length = 0;
    if (sscanf(name, " " NUMBER_NAME " %n", &index, &length) != 1 || /* NOLINT(cert-err34-c) */
        name[length])
        return false;
    *number = *sign == '-' ? -formula->numbers[0] : formula->numbers[0];
    return true;
}

static bool compile(algebra *known, const datum *v, int sees, compiled *into, int i, int *uses) {
    if (v->kind != SCALAR || !*v->text)
        return fault(v->at, "a number or a formula belongs here%s",
                     v->kind == SCALAR ? ", but there is none" : ", not a list or a block");
    if (strlen(v->text) > LONGEST_FORMULA)
        return fault(v->at, "the formula is longer than the limit of %d characters",
                     LONGEST_FORMULA);
    rewritten formula;
    if (!rewrite(known, v, sees, &formula))
        return false;
    if (!is_plain_number(&formula, &into->constant[i])) {
        if (known->formula_count == MOST_FORMULAS)
            return fault(v->at, "there are more formulas than the limit of %d", MOST_FORMULAS);
        muParserHandle_t parser = parser_for(known->owner, &formula, into->point);
        known->parsers[known->formula_count++] = parser;
        if (!first_value(parser, v, &into->constant[i]))
            return false;
        into->parser[i] = formula.uses ? parser : NULL;
    }
    *uses |= formula.uses;
    return formula.uses || isfinite(into->constant[i]) ||
           fault(v->at, "'%.60s' is not finite", v->text);
}

bool read_constant(algebra *known, const datum *v, double *number) {
    flexy_field field;
    if (!v)
        return true;
    if (!read_scalar(known, v, 0, &field))
        return false;
    *number = field.constant[0];
    return true;
}

bool read_whole(algebra *known, const datum *v, int *number) {
    double real = *number;
    if (!read_constant(known, v, &real))
        return false;
    if (fabs(real) > INT_MAX)
        return fault(v->at, "%g is beyond the limit of %d", real, INT_MAX);
    if (fabs(real - round(real)) > 1e-12 * fabs(real))
        return fault(v->at, "a whole number belongs here, not %.15g", real);
    *number = (int)lround(real);
    return true;
}

bool define_parameter(algebra *known, const datum *definition) {
    const char *name = definition->key;
    if (is_reserved(name))
        return fault(definition->key_at,
                     "'%s' cannot name a parameter: pi, u, v, w, x, y, z and t are taken", name);
    if (!is_name(name))
        return fault(definition->key_at,
                     "'%.60s' cannot name a parameter: use letters, digits and _, a letter first%s",
                     name,
                     is_blank(definition) ? ". Is it the end of a number with a decimal comma, or "
                                            "of a formula that needs quotes?"
                                          : "");
    if (known->parameter_count == MOST_PARAMETERS)
        return fault(definition->key_at, "there are more parameters than the limit of %d",
                     MOST_PARAMETERS);
    if (!read_constant(known, definition, &known->parameters[known->parameter_count].number))
        return false;
    known->parameters[known->parameter_count++].name = name;
    return true;
}

static void evaluate(const flexy_point *point, const void *context, double result[3]) {
    const compiled *formulas = context;
    *formulas->point = *point;
    for (int i = 0; i < 3; i++)
        result[i] = formulas->parser[i] ? mupEval(formulas->parser[i]) : formulas->constant[i];
}

bool read_components(algebra *known, const datum *const components[3], int sees,
                     flexy_field *field) {
    compiled *formulas = document_take(known->owner, 1, sizeof *formulas);
    formulas->point = document_take(known->owner, 1, sizeof *formulas->point);
    int uses = 0;
    for (int i = 0; i < 3; i++)
        if (components[i] && !compile(known, components[i], sees, formulas, i, &uses))
            return false;
    formulas->uses = uses;
    *field = (flexy_field){
        .function = uses ? evaluate : NULL, .context = formulas, .timed = uses & SEES_TIME};
    memcpy(field->constant, formulas->constant, sizeof field->constant);
    return true;
}

bool varies_in_space(const flexy_field *field) {
    return field->function && ((const compiled *)field->context)->uses & (SEES_BOX | SEES_REST);
}

bool read_scalar(algebra *known, const datum *v, int sees, flexy_field *field) {
    return read_components(known, (const datum *const[3]){v}, sees, field);
}

static bool is_cut_off(const char *formula) {
    int open = 0;
    for (; *formula; formula++)
        open += (*formula == '(') - (*formula == ')');
    return open > 0;
}

bool require_length(const datum *v, size_t least, size_t most) {
    EACH_MEMBER(item, v) {
        if (v->kind == LIST && item->next && is_cut_off(item->text))
            return fault(
                item->at,
                "'%.60s' lacks a ')'; if a comma has cut it off, put the formula in quotes",
                item->text);
    }
    if (v->kind == LIST && v->count >= least && v->count <= most)
        return true;
    const char *wanted = least < most ? "2 or 3" : least == 2 ? "2" : least == 3 ? "3" : "6";
    if (v->kind != LIST)
        return fault(v->at, "a list of %s values belongs here, in brackets", wanted);
    return fault(v->at, "this list has %zu value%s, and must have %s%s", v->count,
                 v->count == 1 ? "" : "s", wanted,
                 v->count > most ? " (a decimal comma would split a number)" : "");
}

bool read_vector(algebra *known, const datum *v, int sees, flexy_field *field) {
    if (!v)
        return true;
    if (!require_length(v, (size_t)known->dim, (size_t)known->dim))
        return false;
    const datum *components[3] = {0}, **next = components;
    EACH_MEMBER(item, v) {
        *next++ = item;
    }
    return read_components(known, components, sees, field);
}
