#include "cases/input/stages.h"

#include "cases/input/blocks.h"
#include "cases/input/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 60 };

const scene *scene_last_motion(const scene *of, size_t last_stage) {
    for (size_t k = last_stage + 1; k-- > 0;)
        if (scene_stage(of, k)->type == DYNAMIC)
            return scene_stage(of, k);
    return NULL;
}

phrase stage_lead(const scene *stage) {
    return stage->stage ? phrase_of("stage %s: ", stage->stage->name) : (phrase){""};
}

/* Its number stands for a name that is not safe in every file system and in LaTeX. */
static phrase file_prefix(const struct scene_stage *own) {
    bool is_safe = isalpha((unsigned char)*own->name);
    for (const char *c = own->name; *c; c++)
        is_safe &= isalnum((unsigned char)*c) || *c == '-' || *c == '_';
    return is_safe ? phrase_of("%s-", own->name) : phrase_of("%zu-", own->number);
}

phrase stage_prefix(const scene *stage) {
    return stage_is_last(stage) ? (phrase){""} : file_prefix(stage->stage);
}

phrase stage_table_name(const scene *stage, const char *table) {
    const bool is_plain = !stage->stage || stage->stage->is_last_of_type;
    return phrase_of("%s%s", is_plain ? "" : file_prefix(stage->stage).text, table);
}

bool read_stage_name(const scene *of, const datum *name, size_t *number) {
    if (of->stage_count == 0)
        return fault(name->at, "the scene has no stages: make 'analysis' a list, and give each "
                               "item a name");
    if (name->kind != SCALAR || is_blank(name))
        return fault(name->at, "the name of a stage belongs here, such as '%s'",
                     of->stages->stage->name);
    suggestion best = {.typed = name->text};
    for (*number = 0; *number < of->stage_count; ++*number) {
        if (strcmp(of->stages[*number].stage->name, name->text) == 0)
            return true;
        suggest(&best, of->stages[*number].stage->name);
    }
    return fault(name->at, "there is no stage '%.60s'; the nearest is '%s'", name->text,
                 best.nearest ? best.nearest : of->stages->stage->name);
}

static const char *read_name(const scene *stages, size_t count, const datum *block) {
    if (block->kind != BLOCK) {
        fault(block->at, "a stage is a block, such as {name: pull, type: static}");
        return NULL;
    }
    const datum *name = required(block, "a stage", "name");
    if (!name)
        return NULL;
    if (name->kind != SCALAR || strlen(name->text) > LONGEST_NAME) {
        fault(name->at, "a stage's name is text of at most %d bytes", LONGEST_NAME);
        return NULL;
    }
    for (size_t k = 0; k < count; k++) {
        if (strcmp(stages[k].stage->name, name->text) == 0) {
            fault(name->at, "two stages are named '%s'", name->text);
            return NULL;
        }
    }
    return name->text;
}

bool read_stages(scene *s, const datum *list, int level) {
    if (list->count < 1 || list->count > MOST_STAGES)
        return fault(list->at, "there must be 1 to %d stages, not %zu", MOST_STAGES, list->count);
    scene *stages = document_take(&s->store, list->count, sizeof *stages);
    const scene *follows = NULL;
    size_t count = 0;
    EACH_MEMBER(block, list) {
        s->statics = flexy_static_defaults();
        s->dynamics = flexy_dynamic_defaults();
        s->path = NULL;
        const char *name = read_name(stages, count, block);
        if (!name || !read_one_analysis(s, block, level))
            return false;
        struct scene_stage *own = document_take(&s->store, 1, sizeof *own);
        *own =
            (struct scene_stage){name,
                                 count,
                                 document_take(&s->store, s->problem.support_count, sizeof(bool)),
                                 document_take(&s->store, s->problem.load_count, sizeof(bool)),
                                 follows,
                                 .is_last = !block->next,
                                 .is_last_of_type = true};
        for (size_t k = 0; k < count; k++)
            stages[k].stage->is_last_of_type &= stages[k].type != s->type;
        stages[count] = *s;
        stages[count].stage = own;
        follows = scene_has_modes(s) ? follows : &stages[count];
        count++;
    }
    s->stages = stages;
    s->stage_count = count;
    return true;
}

static bool read_during(const scene *s, const datum *item, bool acts[MOST_STAGES]) {
    const datum *during = member(item, "during");
    for (size_t k = 0; k < MOST_STAGES; k++)
        acts[k] = !during;
    if (!during)
        return true;
    const bool is_list = during->kind == LIST && during->count > 0;
    for (const datum *name = is_list ? during->first : during; name;
         name = is_list ? name->next : NULL) {
        size_t number = 0;
        if (!read_stage_name(s, name, &number))
            return false;
        if (acts[number])
            return fault(name->at, "'during' names the stage '%s' twice", name->text);
        acts[number] = true;
    }
    return true;
}

/* It counts on the clock of the support's last stage that has one. */
static bool place_release(const scene *s, const datum *item, double until, bool acts[MOST_STAGES],
                          size_t *stage) {
    size_t motions = 0;
    *stage = s->stage_count;
    for (size_t k = 0; k < s->stage_count; k++) {
        motions += s->stages[k].type == DYNAMIC;
        if (acts[k] && !scene_has_modes(&s->stages[k]))
            *stage = k;
    }
    const datum *given = member(item, "until");
    if (*stage == s->stage_count)
        return fault(given->key_at, "'until' needs a stage of statics or motion to count in");
    if (motions > 1 && !member(item, "during"))
        return fault(given->key_at, "each motion has its own time: give the support a 'during', "
                                    "in whose last stage 'until' counts");
    const scene *last = &s->stages[*stage];
    if (until <= (last->type == DYNAMIC ? last->dynamics.end : 1))
        for (size_t k = *stage + (until > 0); k < s->stage_count; k++)
            acts[k] = false;
    return true;
}

static void no_displacement(const flexy_point *point, const void *context, double value[3]) {
    (void)point, (void)context;
    value[0] = value[1] = value[2] = 0;
}

static bool assign_supports(scene *s) {
    const size_t count = s->problem.support_count;
    flexy_support *copies = document_take(&s->store, s->stage_count * count, sizeof *copies);
    size_t number = 0;
    EACH_MEMBER(item, member(s->root, "supports")) {
        bool acts[MOST_STAGES];
        flexy_support support = s->problem.supports[number];
        size_t released = SIZE_MAX;
        if (!read_during(s, item, acts) ||
            (s->stages && member(item, "until") &&
             !place_release(s, item, support.until, acts, &released)))
            return false;
        /* To the library a constant zero is no move, and holds the body where it is. */
        const double *move = support.move.constant;
        if (member(item, "move") && !support.move.function && move[0] == 0 && move[1] == 0 &&
            move[2] == 0)
            support.move.function = no_displacement;
        for (size_t k = 0; s->stages && k < s->stage_count; k++) {
            struct scene_stage *own = s->stages[k].stage;
            const bool did_act = own->follows && acts[stage_number(own->follows)];
            own->supports[number] = acts[k];
            own->brings_loads |= acts[k] && !did_act && member(item, "move");
            own->releases |= did_act && !acts[k];
            copies[k * count + number] = support;
            copies[k * count + number].until = k == released ? support.until : 0;
        }
        number++;
    }
    for (size_t k = 0; s->stages && k < s->stage_count; k++)
        s->stages[k].problem.supports = copies + k * count;
    return true;
}

static bool assign_loads(scene *s) {
    size_t number = 0;
    EACH_MEMBER(item, member(s->root, "loads")) {
        bool acts[MOST_STAGES];
        if (!read_during(s, item, acts))
            return false;
        for (size_t k = 0; k < s->stage_count; k++) {
            struct scene_stage *own = s->stages[k].stage;
            const bool did_act = own->follows && acts[stage_number(own->follows)];
            own->loads[number] = acts[k];
            own->brings_loads |= acts[k] && !did_act && !member(item, "floor");
            own->releases |= did_act && !acts[k];
        }
        number++;
    }
    return true;
}

static bool mentions_time(const scene *stage) {
    const flexy_problem *problem = &stage->problem;
    bool any = false;
    for (size_t l = 0; l < problem->load_count; l++)
        any |= stage_has_load(stage, l) && problem->loads[l].value.timed;
    for (size_t k = 0; k < problem->support_count; k++)
        any |= stage_has_support(stage, k) && problem->supports[k].move.timed;
    return any;
}

static bool check_stage(const scene *stage, const datum *block) {
    const struct scene_stage *own = stage->stage;
    const datum *velocity = member(member(stage->root, "initial"), "velocity");
    if (velocity && !own->follows && !scene_has_modes(stage) && stage->type != DYNAMIC)
        return fault(velocity->key_at,
                     "the initial velocity would be lost in the stage '%s', which is no motion; to "
                     "strike a loaded body, give it a load that is a pulse",
                     own->name);
    if (stage->type == PATH && own->follows && !own->brings_loads && !mentions_time(stage))
        return fault(block->at,
                     "the path '%s' has no load or move to raise, since those of earlier stages "
                     "stay as they are; give it one with 'during: [%s]'",
                     own->name, own->name);
    return true;
}

bool complete_stages(scene *s) {
    for (size_t k = 0; k < s->stage_count; k++) {
        s->stages[k].problem = s->problem;
        s->stages[k].view = s->view;
    }
    if (!assign_supports(s) || !assign_loads(s))
        return false;
    const datum *block = s->stages ? member(s->root, "analysis")->first : NULL;
    for (size_t k = 0; block; k++, block = block->next)
        if (!check_stage(&s->stages[k], block))
            return false;
    return true;
}
