#include "cases/input/derivatives.h"

#include "cases/input/rewrite.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each operation but the first three is a function of one or two earlier results. */
/* clang-format off */
typedef enum {
    NUMBER, VARIABLE, CHOICE, NEGATE,
    OR, AND, AT_MOST, AT_LEAST, EQUAL, UNEQUAL, LESS, MORE, ADD, SUBTRACT, MULTIPLY, DIVIDE,
    POW, MIN, MAX, ATAN2, HYPOT, MOD,
    SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, ASINH, ACOSH, ATANH,
    EXP, LOG, LN, LOG2, LOG10, SQRT, ABS, SIGN, RINT, FLOOR, CEIL, OPERATIONS
} operation;

static const char *const SPELLING[OPERATIONS] = {
    [OR] = "||", "&&", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/",
    "pow", "min", "max", "atan2", "hypot", "mod",
    "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
    "exp", "log", "ln", "log2", "log10", "sqrt", "abs", "sign", "rint", "floor", "ceil"};
/* clang-format on */

static const int PRECEDENCE[] = {[OR] = 1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5};
enum { FIRST_REST_VARIABLE = 3, TIME_VARIABLE = 6 };

typedef struct {
    operation does;
    int of[3]; /* earlier steps, or which variable */
    double number;
    bool varies;
} step;

struct differentiable {
    step *steps;
    jet *results;
    int count, answer;
    bool mentions_time;
};

/* A function's value, and its first and second derivatives by its arguments a and b. */
typedef struct {
    double value, a, aa, b, ab, bb;
} partials;

static partials of_power(double a, double b, bool exponent_varies) {
    const double value = pow(a, b);
    partials p = {value, b == 0 ? 0 : b * pow(a, b - 1),
                  b == 0 || b == 1 ? 0 : b * (b - 1) * pow(a, b - 2)};
    if (exponent_varies && value != 0) {
        p.b = value * log(a);
        p.ab = value / a * (1 + b * log(a));
        p.bb = p.b * log(a);
    }
    return p;
}

static partials of_two(operation does, double a, double b) {
    const double rr = a * a + b * b;
    switch (does) {
    case ADD:
        return (partials){a + b, .a = 1, .b = 1};
    case SUBTRACT:
        return (partials){a - b, .a = 1, .b = -1};
    case MULTIPLY:
        return (partials){a * b, .a = b, .b = a, .ab = 1};
    case DIVIDE:
        return (partials){a / b, 1 / b, 0, -a / b / b, -1 / b / b, 2 * a / b / b / b};
    case MIN:
    case MAX:
        return (does == MIN ? b < a : b > a) ? (partials){b, .b = 1} : (partials){a, .a = 1};
    case ATAN2:
        return (partials){
            atan2(a, b),        b / rr, -2 * a * b / rr / rr, -a / rr, (a * a - b * b) / rr / rr,
            2 * a * b / rr / rr};
    case HYPOT: {
        const double r = hypot(a, b);
        return (partials){r, a / r, b * b / rr / r, b / r, -a * b / rr / r, a * a / rr / r};
    }
    case MOD:
        return (partials){fmod(a, b), .a = 1, .b = -trunc(a / b)};
    default: {
        const bool holds[] = {
            [OR] = a != 0 || b != 0, a != 0 && b != 0, a <= b, a >= b, a == b, a != b, a<b, a> b};
        return (partials){holds[does]};
    }
    }
}

/* An inverse function whose derivative is sign / sqrt(square), where square' = 2 slope. */
static partials of_inverse(double value, double sign, double square, double slope) {
    return (partials){value, sign / sqrt(square), -sign * slope / (square * sqrt(square))};
}

static partials of_logarithm(double value, double a, double per_unit) {
    return (partials){value, per_unit / a, -per_unit / (a * a)};
}

static partials of_one(operation does, double a) {
    switch (does) {
    case NEGATE:
        return (partials){-a, -1};
    case SIN:
        return (partials){sin(a), cos(a), -sin(a)};
    case COS:
        return (partials){cos(a), -sin(a), -cos(a)};
    case TAN:
    case TANH: {
        const double f = does == TAN ? tan(a) : tanh(a), signed_f = does == TAN ? f : -f;
        return (partials){f, 1 + signed_f * f, 2 * signed_f * (1 + signed_f * f)};
    }
    case ASIN:
        return of_inverse(asin(a), 1, 1 - a * a, -a);
    case ACOS:
        return of_inverse(acos(a), -1, 1 - a * a, -a);
    case ASINH:
        return of_inverse(asinh(a), 1, a * a + 1, a);
    case ACOSH:
        return of_inverse(acosh(a), 1, a * a - 1, a);
    case ATAN:
        return (partials){atan(a), 1 / (1 + a * a), -2 * a / pow(1 + a * a, 2)};
    case ATANH:
        return (partials){atanh(a), 1 / (1 - a * a), 2 * a / pow(1 - a * a, 2)};
    case SINH:
        return (partials){sinh(a), cosh(a), sinh(a)};
    case COSH:
        return (partials){cosh(a), sinh(a), cosh(a)};
    case EXP:
        return (partials){exp(a), exp(a), exp(a)};
    case LOG:
    case LN:
        return of_logarithm(log(a), a, 1);
    case LOG2:
        return of_logarithm(log2(a), a, M_LOG2E);
    case LOG10:
        return of_logarithm(log10(a), a, M_LOG10E);
    case SQRT:
        return (partials){sqrt(a), 0.5 / sqrt(a), -0.25 / (a * sqrt(a))};
    case ABS:
        return (partials){fabs(a), copysign(1, a)};
    case SIGN:
        return (partials){(a > 0) - (a < 0)};
    case RINT:
        return (partials){floor(a + 0.5)}; /* as muparser rounds */
    default:
        return (partials){does == FLOOR ? floor(a) : ceil(a)};
    }
}

/* What does not change adds nothing, even where the slope is infinite, as for sqrt(t) x at t = 0.
 */
static inline double times(double slope, double change) {
    return change == 0 || slope == 0 ? 0 : slope * change;
}

static jet chain(partials p, const jet *a, const jet *b) {
    const double rate_of_a = times(p.aa, a->t) + times(p.ab, b->t),
                 rate_of_b = times(p.ab, a->t) + times(p.bb, b->t);
    jet f = {p.value, .t = times(p.a, a->t) + times(p.b, b->t),
             .tt = times(p.a, a->tt) + times(p.b, b->tt) + times(rate_of_a, a->t) +
                   times(rate_of_b, b->t)};
    for (int j = 0; j < 3; j++) {
        f.x[j] = times(p.a, a->x[j]) + times(p.b, b->x[j]);
        f.xt[j] = times(p.a, a->xt[j]) + times(p.b, b->xt[j]) + times(rate_of_a, a->x[j]) +
                  times(rate_of_b, b->x[j]);
    }
    return f;
}

static jet carry_out(const differentiable *formula, const step *s) {
    const jet *a = &formula->results[s->of[0]], *b = &formula->results[s->of[1]];
    if (s->does == CHOICE)
        return a->value != 0 ? *b : formula->results[s->of[2]];
    return chain(s->does == POW ? of_power(a->value, b->value, formula->steps[s->of[1]].varies)
                 : s->does >= OR && s->does <= MOD ? of_two(s->does, a->value, b->value)
                                                   : of_one(s->does, a->value),
                 a, b);
}

jet differentiate(const differentiable *formula, const double X[3], double time) {
    for (int n = 0; n < formula->count; n++) {
        const step *s = &formula->steps[n];
        const int axis = s->of[0] - FIRST_REST_VARIABLE;
        if (s->does == VARIABLE)
            formula->results[n] = s->of[0] == TIME_VARIABLE
                                      ? (jet){time, .t = 1}
                                      : (jet){X[axis], {axis == 0, axis == 1, axis == 2}};
        else if (s->varies)
            formula->results[n] = carry_out(formula, s);
    }
    return formula->results[formula->answer];
}

/* The text is rewrite()'s, and muparser has accepted it, so its syntax is sound. */
typedef struct {
    differentiable *formula;
    const double *numbers;
    const char *at;
} parser;

/* A step that is there already is shared, and a constant one is carried out now. */
static int add_step(parser *p, step s) {
    differentiable *formula = p->formula;
    for (int n = 0; n < formula->count; n++) {
        const step *old = &formula->steps[n];
        if (old->does == s.does && old->number == s.number && !memcmp(old->of, s.of, sizeof s.of))
            return n;
    }
    for (int k = 0; k < 3 && s.does > VARIABLE; k++)
        s.varies |= formula->steps[s.of[k]].varies;
    if (!s.varies)
        formula->results[formula->count] =
            s.does == NUMBER ? (jet){s.number} : carry_out(formula, &s);
    formula->steps[formula->count] = s;
    return formula->count++;
}

static bool takes(parser *p, const char *word) {
    p->at += strspn(p->at, " ");
    const bool is_there = strncmp(p->at, word, strlen(word)) == 0;
    p->at += is_there ? strlen(word) : 0;
    return is_there;
}

/* NOLINTBEGIN(misc-no-recursion): a formula's length bounds the depth */
static int expression(parser *p);

static int call(parser *p, operation does) {
    int result = expression(p);
    if (does > MOD)
        result = add_step(p, (step){does, {result}});
    while (takes(p, ","))
        result = add_step(p, (step){does, {result, expression(p)}});
    takes(p, ")");
    return result;
}

static int operand(parser *p) {
    if (takes(p, "(")) {
        const int inner = expression(p);
        takes(p, ")");
        return inner;
    }
    const char *word = p->at;
    while (isalnum((unsigned char)*p->at))
        p->at++;
    const size_t length = (size_t)(p->at - word);
    for (int does = POW; does < OPERATIONS; does++)
        if (strlen(SPELLING[does]) == length && !strncmp(word, SPELLING[does], length) &&
            takes(p, "("))
            return call(p, (operation)does);
    for (int v = 0; v < VARIABLES; v++)
        if (*word == *VARIABLE_NAMES[v])
            return add_step(p, (step){VARIABLE, {v}, .varies = true});
    return add_step(p, (step){NUMBER, .number = p->numbers[strtol(word + 1, NULL, 10)]});
}

/* A power binds tighter than a sign before it, and groups to the right. */
static int signed_power(parser *p) {
    if (takes(p, "-"))
        return add_step(p, (step){NEGATE, {signed_power(p)}});
    if (takes(p, "+"))
        return signed_power(p);
    const int base = operand(p);
    return takes(p, "^") ? add_step(p, (step){POW, {base, signed_power(p)}}) : base;
}

static int infix(parser *p, int least_precedence) {
    int left = signed_power(p);
    for (int does = OR; does <= DIVIDE; does++) {
        if (PRECEDENCE[does] >= least_precedence && takes(p, SPELLING[does])) {
            left = add_step(p, (step){(operation)does, {left, infix(p, PRECEDENCE[does] + 1)}});
            does = OR - 1;
        }
    }
    return left;
}

static int expression(parser *p) {
    const int condition = infix(p, 1);
    if (!takes(p, "?"))
        return condition;
    const int then = expression(p);
    takes(p, ":");
    return add_step(p, (step){CHOICE, {condition, then, expression(p)}});
}
/* NOLINTEND(misc-no-recursion) */

const differentiable *read_differentiable(algebra *known, const datum *v) {
    flexy_field checked;
    rewritten text;
    if (!read_scalar(known, v, SEES_ALL, &checked) || !rewrite(known, v, SEES_ALL, &text))
        return NULL;
    if (text.uses & SEES_BOX) {
        fault(v->at, "an exact field is in the rest position x, y, z and the time t, not in the "
                     "box coordinates u, v, w");
        return NULL;
    }
    /* A step takes at least a character. The first is a constant, for arguments that are unused. */
    differentiable *formula = document_take(known->owner, 1, sizeof *formula);
    formula->steps = document_take(known->owner, text.length + 1, sizeof(step));
    formula->results = document_take(known->owner, text.length + 1, sizeof(jet));
    formula->count = 1;
    formula->mentions_time = text.uses & SEES_TIME;
    formula->answer = expression(&(parser){formula, text.numbers, text.text});
    return formula;
}

bool mentions_time(const differentiable *formula) {
    return formula->mentions_time;
}
