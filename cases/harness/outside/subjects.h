/* What outside solvers are put through: built-in tests, and scenes. */
#ifndef CASES_OUTSIDE_SUBJECTS_H
#define CASES_OUTSIDE_SUBJECTS_H

#include "cases/harness/outside/test.h"
#include "cases/input/scene.h"

typedef struct {
    const outside_test *test; /* one of these two */
    scene *read;
    const char *given; /* the scene, as the user named it */
    char name[96];
} subject;

typedef struct {
    subject *each;
    size_t count;
} subject_list;

/* Each name is a case's, a property's or a scene's; none chooses every test. It explains a failure.
 * Free the list in any case. */
bool choose_subjects(subject_list *chosen, int count, char *const *names);
void subjects_free(subject_list *chosen);

/* The rows of the table: see verdicts.h. */
json_t *list_properties(const subject_list *chosen);

/* In a job of its own. Returns the run's answer. */
json_t *run_subject(const subject *own, outside_run *t);

#endif
