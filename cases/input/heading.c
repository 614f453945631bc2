#include "cases/input/heading.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 16, LONGEST = 48 };

/* Each list is of lower-case words, with a space on both sides of each. */
static const char SIZES[] = " h hmax hmin maxh minh hmean havg dx dy dz dr ds dt deltax deltat "
                            "step stepsize steph stepsizeh timestep meshsize meshsizeh meshwidth "
                            "cellsize elementsize spacing gridspacing ",
                  COUNTED[] = " cell cells el els elem elems element elements node nodes dof dofs "
                              "unknowns vertices points pts steps timesteps divisions intervals "
                              "triangles equations degreesoffreedom ",
                  COUNTS[] = " n nx ny nz nt ne nn np invh hinv ",
                  INDICES[] = " i idx index unnamed no id run case level lvl cycle ref refs refine "
                              "refinement refinements refinementlevel grid mesh degree ",
                  ERRORS[] = " err errs error errors ",
                  NORMS[] = " norm linf linfty linfinity rms rmse mse mae residual ",
                  RATES[] = " rate rates order orders ord eoc ooc roc slope ratio reduction ",
                  QUALIFIERS[] = " conv convergence observed experimental estimated of in log red "
                                 "max rel abs inf infty mean energy accuracy ",
                  COSTS[] = " time seconds secs runtime walltime cputime cpu elapsed iterations "
                            "iters iter its memory ",
                  COST_QUALIFIERS[] = " wall clock solve solver assembly setup total run newton "
                                      "linear cg gmres peak sec ms mb gb ";

typedef struct {
    char word[MOST_WORDS][LONGEST];
    int count;
    char joined[LONGEST]; /* the letters before any bracket, which would hold a unit */
} wording;

static bool is_among(const char *word, const char *list) {
    char spaced[LONGEST + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced) != NULL;
}

static void append(char *word, unsigned char letter) {
    const size_t length = strlen(word);
    if (length + 1 < LONGEST)
        word[length] = (char)tolower(letter);
}

/* A word ends at anything but a letter, and before a capital that starts another: maxError. */
static wording words_of(const char *name) {
    wording found = {0};
    const unsigned char *text = (const unsigned char *)name;
    for (size_t i = 0, bracket = strcspn(name, "(["); text[i]; i++) {
        if (!isalpha(text[i]))
            continue;
        const bool starts = i == 0 || !isalpha(text[i - 1]) ||
                            (isupper(text[i]) && (islower(text[i - 1]) || islower(text[i + 1])));
        found.count += starts && found.count < MOST_WORDS;
        append(found.word[found.count - 1], text[i]);
        if (i < bracket)
            append(found.joined, text[i]);
    }
    return found;
}

static bool has_word(const wording *name, const char *list) {
    for (int w = 0; w < name->count; w++)
        if (is_among(name->word[w], list))
            return true;
    return false;
}

/* Single letters, as in L2 or e_u, are passed over. */
static bool has_only(const wording *name, const char *const *lists) {
    for (int w = 0; w < name->count; w++) {
        bool known = !name->word[w][1];
        for (const char *const *list = lists; *list; list++)
            known |= is_among(name->word[w], *list);
        if (!known)
            return false;
    }
    return true;
}

/* Whether a word is one of `ends`, run together with one of `starts`; NULL allows any start. */
static bool is_compound(const char *word, const char *starts, const char *ends) {
    for (int cut = 1; word[0] && word[cut]; cut++) {
        char start[LONGEST];
        snprintf(start, sizeof start, "%.*s", cut, word);
        if (is_among(word + cut, ends) && (!starts || is_among(start, starts)))
            return true;
    }
    return false;
}

static bool has_compound(const wording *name, const char *starts, const char *ends) {
    for (int w = 0; w < name->count; w++)
        if (is_compound(name->word[w], starts, ends))
            return true;
    return false;
}

/* L2, H1, L∞, e_u, |u - uh|. */
static bool has_norm_symbol(const char *name, const wording *words) {
    for (const char *at = name; *at; at++) {
        const char *next = at + 1 + strspn(at + 1, "^_{");
        if (strchr("LlHh", *at) && (at == name || !isalpha((unsigned char)at[-1])) &&
            (isdigit((unsigned char)*next) || strncmp(next, "∞", 3) == 0))
            return true;
    }
    return strchr(name, '|') || strstr(name, "‖") || has_word(words, " inf infty ") ||
           (name[0] == 'e' && !islower((unsigned char)name[1]));
}

bool heading_has_length(const char *name) {
    const wording words = words_of(name);
    return has_word(&words, " h size length width spacing step mm cm ");
}

heading_kind heading_kind_of(const char *name) {
    const wording words = words_of(name);
    const bool is_error = has_word(&words, ERRORS) || strncasecmp(name, "error", 5) == 0 ||
                          has_compound(&words, " max rel abs rms inf linf mean energy ", ERRORS);
    if (has_word(&words, RATES) &&
        has_only(&words, (const char *[]){RATES, QUALIFIERS, NORMS, NULL}))
        return RATE_NAME;
    if (is_error)
        return has_word(&words, RATES) ? ERROR_RATE_NAME : ERROR_NAME;
    if (has_word(&words, RATES) || is_among(words.joined, " p r q "))
        return MAYBE_RATE_NAME;
    if (is_among(words.joined, COUNTS) || is_among(words.joined, COUNTED) ||
        is_compound(words.joined, " n no num number numberof total active nactive ", COUNTED) ||
        strstr(name, "/h") || strncmp(name, "1/", 2) == 0 || strncmp(name, "h^-1", 4) == 0)
        return COUNT_NAME;
    if (has_word(&words, NORMS) || has_norm_symbol(name, &words) ||
        has_compound(&words, NULL, ERRORS))
        return NORM_NAME;
    if (is_among(words.joined, SIZES) ||
        (strncmp(name, "Δ", 2) == 0 && is_among(words.joined, " x t ")))
        return SIZE_NAME;
    if (is_among(words.joined, INDICES))
        return INDEX_NAME;
    return has_word(&words, COSTS) &&
                   has_only(&words, (const char *[]){COSTS, COST_QUALIFIERS, NULL})
               ? COST_NAME
               : PLAIN_NAME;
}
