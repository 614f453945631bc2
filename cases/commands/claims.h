/* Verdicts on the thesis's claims, computed from checks. */
#ifndef CASES_CLAIMS_H
#define CASES_CLAIMS_H

#include <jansson.h>

/* Stores in a case's result the verdicts that its checks decide. */
void claims_judge(json_t *result);

/* A new array of all verdicts, `untested` where the case is not among the results. It is empty
 * where none of them is from the catalogue. */
json_t *claims_gather(const json_t *results);

#endif
