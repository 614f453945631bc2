/* The thesis's claims, and the rules by which checks decide them. */
#ifndef CASES_CLAIMS_TABLE_H
#define CASES_CLAIMS_TABLE_H

#include <stddef.h>

/* What a check, or a measure without one, must show: that its value lies between two bounds. A
 * check passes when a method does what theory predicts, and the thesis may have predicted
 * otherwise; so a rule has bounds of its own. The name may be a shell pattern, which every check
 * that matches must meet. */
typedef struct {
    const char *check;
    const char *measures; /* a sentence of the evidence, with # for the value */
    double low, high;
} condition;

enum { MOST_CONDITIONS = 4 };

/* `confirmed` if all conditions hold. Otherwise `limited` if there are conditions in `at_least`
 * and they all hold, and else `refuted`. `untested` if any check was not made. */
typedef struct {
    const char *method;
    const char *rule; /* the same in words */
    condition in_full[MOST_CONDITIONS], at_least[MOST_CONDITIONS];
} verdict_rule;

enum { MOST_RULES = 5 };

typedef struct {
    const char *name, *says;
    const char *case_name, *table, *figure;
    verdict_rule rules[MOST_RULES];
    const char *caveat; /* what the verdicts do not say; or NULL */
} claim;

/* Ends with one that has no name. */
extern const claim CLAIMS[];

#endif
