/* The block material. */
#include "cases/input/scene_method.h"
#include "cases/input/stages.h"

#include <math.h>

typedef struct {
    flexy_field young;
    double greatest;
} changing_modulus;

static void share_of_greatest(const flexy_point *point, const void *context, double factor[3]) {
    const changing_modulus *modulus = context;
    modulus->young.function(point, modulus->young.context, factor);
    factor[0] /= modulus->greatest;
}

/* The material takes the greatest value, from which time steps and the floor's stiffness follow. */
static bool read_young(scene *s, const datum *v, flexy_material *material) {
    enum { SAMPLES = 4096 };
    changing_modulus *modulus = document_take(&s->store, 1, sizeof *modulus);
    if (!read_scalar(s->algebra, v, SEES_TIME, &modulus->young))
        return false;
    material->young = modulus->young.constant[0];
    if (!modulus->young.timed)
        return true;
    double end = 0;
    for (size_t k = 0; k < scene_stage_count(s); k++)
        end = fmax(end, scene_stage(s, k)->type == DYNAMIC ? scene_stage(s, k)->dynamics.end : 1);
    for (int sample = 0; sample <= SAMPLES; sample++) {
        const flexy_point instant = {.time = end * sample / SAMPLES};
        double young[3];
        modulus->young.function(&instant, modulus->young.context, young);
        if (!(young[0] > 0 && isfinite(young[0])))
            return fault(v->at, "Young's modulus must be positive and finite, but is %g at t = %g",
                         young[0], instant.time);
        modulus->greatest = fmax(modulus->greatest, young[0]);
    }
    material->young = modulus->greatest;
    material->young_factor =
        (flexy_field){.function = share_of_greatest, .context = modulus, .timed = true};
    return true;
}

static bool read_stiffness(scene *s, const datum *rows, flexy_material *material) {
    const size_t size = s->problem.body.dim == 2 ? 3 : 6;
    double *entry = document_take(&s->store, size * size, sizeof *entry);
    material->stiffness = entry;
    if (!require_length(rows, size, size))
        return false;
    EACH_MEMBER(row, rows) {
        if (!require_length(row, size, size))
            return false;
        EACH_MEMBER(item, row) {
            if (!read_constant(s->algebra, item, entry++))
                return false;
        }
    }
    return true;
}

static bool read_elasticity(scene *s, const datum *block, flexy_material *material) {
    const datum *stiffness = member(block, "stiffness");
    const datum *rival = member(block, "young") ? member(block, "young") : member(block, "poisson");
    if (stiffness && rival && rival->from >= stiffness->from)
        return fault(rival->key_at, "give either 'stiffness', or 'young' and 'poisson'");
    if (stiffness)
        return read_stiffness(s, stiffness, material);
    const datum *young = required(block, "material", "young");
    const datum *poisson = young ? required(block, "material", "poisson") : NULL;
    return poisson && read_young(s, young, material) &&
           read_constant(s->algebra, poisson, &material->poisson);
}

/* A material has no pinned coordinates: the library refuses a value, as it fills no cells. */
static bool read_cells_of(scene *s, const datum *at, flexy_material *material) {
    flexy_place place = {0};
    if (!read_place(s, at, &place, &material->selection))
        return false;
    for (int a = 0; a < 3; a++)
        if (place.pinned[a])
            own_selection(s, &material->selection)->box[a] =
                (flexy_range){true, place.at[a], place.at[a]};
    return true;
}

static bool read_one(scene *s, const datum *block, flexy_material *material) {
    if (!require_keys(block, "material",
                      KEYS("young", "poisson", "stiffness", "density", "damping", "law",
                           "parameters", "at")) ||
        !read_cells_of(s, member(block, "at"), material) || !read_elasticity(s, block, material) ||
        !read_constant(s->algebra, member(block, "damping"), &material->damping))
        return false;
    flexy_field density = {.constant = {1}};
    if (member(block, "density") &&
        !read_scalar(s->algebra, member(block, "density"), SEES_BOX | SEES_REST, &density))
        return false;
    if (density.function)
        material->density_factor = density;
    else
        material->density = density.constant[0];
    return read_material_law(s, block, &material->law);
}

bool read_material(scene *s) {
    const datum *all = required(s->root, "a scene", "material");
    if (!all || all->kind != LIST)
        return all && read_one(s, all, &s->problem.material);
    if (all->count < 1 || all->count > MOST_ITEMS)
        return fault(all->at, "there must be 1 to %d materials", MOST_ITEMS);
    flexy_material *materials = document_take(&s->store, all->count, sizeof *materials);
    s->problem.materials = materials;
    EACH_MEMBER(item, all) {
        materials[s->problem.material_count] = s->problem.material;
        if (!read_one(s, item, &materials[s->problem.material_count++]))
            return false;
    }
    s->problem.material = materials[0];
    return true;
}
