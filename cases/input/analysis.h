/* The types of analysis that a scene may ask for: their keys, and their words in results.
 * output/analyses.h has what carries each one out. */
#ifndef CASES_ANALYSIS_H
#define CASES_ANALYSIS_H

#include "cases/input/document.h"
#include "reports/text.h"

typedef enum { STATIC, DYNAMIC, MODES, BUCKLING, PATH, ANALYSIS_TYPES } analysis_type;

struct scene;

/* Results that are counted from 1, as frequency.1 is. */
typedef struct {
    const char *name;
    const char *words; /* which its number follows */
} numbered_result;

enum { MOST_NUMBERED = 2 };

typedef struct {
    const char *table_caption, *table_columns;
    const char *figure_caption, *value_lead;
} mode_words;

typedef struct {
    const char *name;
    const char *const *keys; /* beside `type` */
    /* The scene's probes have been read by then. */
    bool (*read)(struct scene *s, const datum *block, int level);
    phrase (*describe)(const struct scene *of);
    numbered_result numbered[MOST_NUMBERED]; /* the scene's `mode_count` of each that has a name */
    const mode_words *modes;                 /* NULL if it gives a history in place of modes */
} analysis;

extern const analysis ANALYSES[ANALYSIS_TYPES];

bool analysis_takes(const analysis *one, const char *key);

/* Whether any of them does. */
bool is_analysis_key(const char *key);

#endif
