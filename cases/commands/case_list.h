/* The cases that `verify` has been asked for: those in C, and scenes. */
#ifndef CASES_CASE_LIST_H
#define CASES_CASE_LIST_H

#include "cases/harness/case_run.h"
#include "cases/input/scene.h"

typedef struct {
    char name[128];
    int rank;                         /* its place in the report */
    const verification_case *written; /* one of these two */
    scene *case_scene;
    bool is_users;     /* a file, not built in */
    bool only_plugins; /* the case's own work is left out */
} case_list_entry;

typedef struct {
    case_list_entry *entries;
    size_t count;
} case_list;

/* Each explains a failure; free the list in any case. A name is a case's, or a scene's. */
bool case_list_add(case_list *chosen, const char *name);
bool case_list_add_catalogue(case_list *chosen);
void case_list_free(case_list *chosen);

/* Its result before it has run, and after. Run it in a job's own process. */
json_t *case_list_blank(const case_list_entry *entry);
json_t *case_list_run(const case_list_entry *entry, bool quick, int refine);

#endif
