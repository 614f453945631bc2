#include "align/align.h"
#include "base/fail.h"
#include "law/law.h"
#include "model/model.h"
#include "scheme/routine.h"

#include <stdio.h>

flexy_problem flexy_problem_defaults(void) {
    return (flexy_problem){
        .body = {.dim = 2, .cells = {1, 1, 1}},
        .material = {.law = flexy_laws()[0],
                     .young = 1,
                     .poisson = 0.3,
                     .density = 1,
                     .young_factor = {.constant = {1}},
                     .density_factor = {.constant = {1}}},
        .method = {.scheme = flexy_schemes()[0],
                   .alignment = flexy_alignments()[0],
                   .rotation = flexy_extractors()[0],
                   .degree = 2,
                   .sweeps = 1,
                   .delta = 0.1},
    };
}

static flexy_status check_body(const flexy_body *body, int degree, flexy_error *error) {
    if (body->dim != 2 && body->dim != 3)
        return FX_INVALID(error, "body.map", "a body has 2 or 3 dimensions, not %d", body->dim);
    if (!body->map.function && !body->mesh)
        return FX_INVALID(error, "body.map", "the body has no map");
    if (body->dim == 3 && body->plane_stress)
        return FX_INVALID(error, "body.plane", "only a 2D body can be in plane stress");
    if (body->dim == 2 && body->periodic[2])
        return FX_INVALID(error, "body.periodic", "a 2D body has no coordinate w");
    if (body->mesh)
        return body->periodic[0] || body->periodic[1] || body->periodic[2]
                   ? FX_INVALID(error, "body.periodic", "only a mapped box can be periodic")
                   : FLEXY_OK;
    double nodes = 1;
    for (int a = 0; a < body->dim; a++) {
        if (body->cells[a] < 1)
            return FX_INVALID(error, "body.cells", "there must be at least one cell along %c",
                              "uvw"[a]);
        nodes *= (double)body->cells[a] * degree + 1;
    }
    if (nodes > FX_MOST_NODES)
        return FX_INVALID(error, "body.cells", "the grid has %.3g nodes, and the limit is %.3g",
                          nodes, (double)FX_MOST_NODES);
    return FLEXY_OK;
}

static bool is_positive(double x) {
    return x > 0 && isfinite(x);
}

static flexy_status check_material(const flexy_material *material, flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(material, "material", error));
    if (!material->law)
        return FX_INVALID(error, "material.law", "the material has no law");
    if (!material->stiffness && !is_positive(material->young))
        return FX_INVALID(error, "material.young", "Young's modulus must be positive, not %g",
                          material->young);
    if (!material->stiffness && !(material->poisson > -1 && material->poisson < 0.5))
        return FX_INVALID(error, "material.poisson",
                          "Poisson's ratio must lie between -1 and 0.5, both excluded, not at %g",
                          material->poisson);
    if (!is_positive(material->density))
        return FX_INVALID(error, "material.density", "the density must be positive, not %g",
                          material->density);
    if (material->damping != 0 && !is_positive(material->damping))
        return FX_INVALID(error, "material.damping", "damping must be 0 or positive, not %g",
                          material->damping);
    return FLEXY_OK;
}

static flexy_status resolve_switches(flexy_method *method, flexy_error *error) {
    const struct flexy_scheme_kernels *kernels = fx_kernels_of(method->scheme);
    const char *turned = method->interior            ? "method.interior"
                         : method->differences       ? "method.differences"
                         : method->boundary          ? "method.boundary"
                         : method->second_derivative ? "method.second_derivative"
                                                     : NULL;
    if (turned && !kernels->has_switches)
        return FX_INVALID(error, turned, "this switch belongs to nodal and original, not to %s",
                          method->scheme->name);
    if (!method->interior)
        method->interior = kernels->defaults.interior;
    if (!method->differences)
        method->differences = kernels->defaults.differences;
    if (!method->boundary)
        method->boundary = kernels->defaults.boundary;
    if (!method->second_derivative)
        method->second_derivative = kernels->defaults.second_derivative;
    return FLEXY_OK;
}

static flexy_status resolve_rotations(flexy_method *method, flexy_error *error) {
    const struct flexy_scheme_kernels *kernels = fx_kernels_of(method->scheme);
    if (method->tangent != FLEXY_TANGENT_EXACT && method->tangent != FLEXY_TANGENT_WARPED)
        return FX_INVALID(error, "method.tangent", "the tangent must be exact or warped");
    if (method->tangent == FLEXY_TANGENT_WARPED &&
        (kernels->is_objective || !method->scheme->kernels))
        return FX_INVALID(
            error, "method.tangent",
            "the scheme %s has no rotation to warp its stiffness by: use variational or simplex",
            method->scheme->name);
    if (method->alignment != &fx_by_element || kernels->is_objective || !method->scheme->kernels)
        return FLEXY_OK;
    if (!kernels->integrates_stress)
        return FX_INVALID(
            error, "method.alignment",
            "the scheme %s has no elements to give a rotation each: use variational or simplex",
            method->scheme->name);
    if (kernels->splits_cells) /* each of its simplices has one point */
        method->alignment = &fx_local;
    return FLEXY_OK;
}

static flexy_status resolve_method(flexy_method *method, flexy_error *error) {
    if (!method->scheme || !method->alignment || !method->rotation)
        return FX_INVALID(error, "method",
                          "a method needs a scheme, an alignment and an extractor");
    if (!method->scheme->has_degree)
        method->degree = 1;
    if (method->degree < 1 || method->degree > FLEXY_MAX_DEGREE)
        return FX_INVALID(error, "method.degree", "the degree must be from 1 to %d, not %d",
                          FLEXY_MAX_DEGREE, method->degree);
    if (method->sweeps < 1)
        return FX_INVALID(error, "method.sweeps", "there must be at least one sweep, not %d",
                          method->sweeps);
    if (!(method->delta > 0 && method->delta <= 1))
        return FX_INVALID(error, "method.delta",
                          "delta is a share of the box, over 0 and up to 1, not %g", method->delta);
    if ((unsigned)method->volumetric > FLEXY_VOLUMETRIC_PROJECTED)
        return FX_INVALID(error, "method.volumetric",
                          "the volumetric term must be full or projected");
    if ((unsigned)method->solver > FLEXY_SOLVER_MULTIGRID)
        return FX_INVALID(error, "method.solver",
                          "the solver must be automatic, direct or multigrid");
    FX_TRY(resolve_rotations(method, error));
    return resolve_switches(method, error);
}

static flexy_status check_pairing(const flexy_material *material, const flexy_method *method,
                                  flexy_error *error) {
    const flexy_law *law = material->law;
    const char *scheme = method->scheme->name;
    const bool has_own_law = fx_kernels_of(method->scheme)->has_own_law,
               is_objective = fx_kernels_of(method->scheme)->is_objective;
    const bool is_linear = fx_built_in_law(law) && fx_built_in_law(law)->is_linear;
    if (has_own_law && !is_linear)
        return FX_INVALID(error, "material.law",
                          "the scheme %s takes no law but hooke: for %s use variational or simplex",
                          scheme, law->name);
    if (material->stiffness && !is_linear)
        return FX_INVALID(error, "material.stiffness",
                          "only hooke takes a stiffness matrix: give %s young and poisson",
                          law->name);
    if (material->stiffness && has_own_law)
        return FX_INVALID(error, "material.stiffness",
                          "the scheme %s takes no stiffness matrix: use variational or simplex",
                          scheme);
    if ((is_objective || law->objective) && !fx_turns_pointwise(method))
        return FX_INVALID(error, "method.alignment",
                          "the %s %s is exact under rotation by itself, and cannot take the "
                          "alignment %s: leave that at local",
                          is_objective ? "scheme" : "law", is_objective ? scheme : law->name,
                          method->alignment->name);
    return FLEXY_OK;
}

static flexy_status check_projection(const flexy_problem *problem, flexy_error *error) {
    const char *subject = "method.volumetric";
    const flexy_scheme *scheme = problem->method.scheme;
    if (fx_kernels_of(scheme)->splits_cells)
        return FX_INVALID(error, subject,
                          "the scheme %s has linear simplices, whose locking no projection can "
                          "cure: use variational, and on triangles or tetrahedra degree 2 or 3",
                          scheme->name);
    if (!fx_kernels_of(scheme)->can_project)
        return FX_INVALID(error, subject,
                          "the scheme %s has no volumetric term that Flexy can project: use "
                          "variational",
                          scheme->name);
    for (size_t m = 0; m < problem->material_count; m++) {
        const flexy_material *own = &problem->materials[m];
        char which[48] = "";
        if (problem->material_count > 1)
            snprintf(which, sizeof which, ", in material.%zu,", m);
        if (own->stiffness)
            return FX_INVALID(error, subject,
                              "a stiffness matrix%s has no volumetric term apart from the rest, to "
                              "be projected: give young and poisson",
                              which);
        if (!fx_dilatation_of(own->law))
            return FX_INVALID(
                error, subject,
                "the law %.60s%s %s: use hooke, stvk, neo-hookean, fixed-corotated or "
                "stable-neo-hookean",
                own->law->name, which,
                fx_built_in_law(own->law)
                    ? "has no volumetric term to be projected"
                    : "is a plug-in, whose volumetric term cannot be projected apart "
                      "from the rest");
    }
    return FLEXY_OK;
}

static flexy_status check_lattice(const flexy_method *method, flexy_error *error) {
    const flexy_alignment *alignment = method->alignment;
    const bool is_scheme = !fx_kernels_of(method->scheme)->needs_no_lattice;
    if (is_scheme || (alignment->blend && !alignment->traits.needs_no_lattice))
        return FX_INVALID(error, is_scheme ? "method.scheme" : "method.alignment",
                          "%s needs the lattice of a mapped box, which this mesh has not",
                          is_scheme ? method->scheme->name : alignment->name);
    return FLEXY_OK;
}

static flexy_status check_reserved(const flexy_problem *problem, flexy_error *error) {
    FX_TRY(FX_REQUIRE_UNUSED(problem, "", error));
    FX_TRY(FX_REQUIRE_UNUSED(&problem->body, "body", error));

    FX_TRY(FX_REQUIRE_UNUSED(&problem->method, "method", error));
    for (size_t s = 0; s < problem->support_count; s++)
        FX_TRY(FX_REQUIRE_UNUSED(&problem->supports[s], "supports", error));
    for (size_t l = 0; l < problem->load_count; l++)
        FX_TRY(FX_REQUIRE_UNUSED(&problem->loads[l], "loads", error));
    return FLEXY_OK;
}

flexy_status fx_blame_material(const flexy_problem *problem, size_t number, flexy_status status,
                               flexy_error *error) {
    static const char PREFIX[] = "material";
    if (status == FLEXY_INVALID && error && problem->material_count > 1 &&
        strncmp(error->subject, PREFIX, strlen(PREFIX)) == 0) {
        const flexy_error first = *error;
        snprintf(error->subject, sizeof error->subject, "%s.%d%.32s", PREFIX, (int)number,
                 first.subject + strlen(PREFIX));
    }
    return status;
}

/* It leaves them as a list, which may point into the problem. */
static flexy_status resolve_materials(flexy_problem *problem, flexy_error *error) {
    if (problem->material_count > 0 && !problem->materials)
        return FX_INVALID(error, "material", "materials are counted, but not given");
    if (problem->material_count > FX_MOST_MATERIALS)
        return FX_INVALID(error, "material", "there may be at most %d materials",
                          FX_MOST_MATERIALS);
    if (problem->material_count > 0)
        problem->material = problem->materials[0];
    if (problem->material_count <= 1) {
        problem->materials = &problem->material;
        problem->material_count = 1;
    }
    const flexy_scheme *scheme = problem->method.scheme;
    if (problem->material_count > 1 &&
        !(scheme->kernels ? scheme->kernels->integrates_stress : scheme->traits.needs_no_lattice))
        return FX_INVALID(error, "method.scheme",
                          "the scheme %s takes only one material: use variational or simplex",
                          scheme->name);
    for (size_t m = 0; m < problem->material_count; m++)
        FX_TRY(fx_blame_material(problem, m, check_material(&problem->materials[m], error), error));
    return FLEXY_OK;
}

flexy_status fx_problem_resolve(flexy_problem *problem, flexy_error *error) {
    if (problem->support_count > 0 && !problem->supports)
        return FX_INVALID(error, "supports", "supports are counted, but not given");
    if (problem->load_count > 0 && !problem->loads)
        return FX_INVALID(error, "loads", "loads are counted, but not given");
    FX_TRY(check_reserved(problem, error));
    FX_TRY(resolve_method(&problem->method, error));
    FX_TRY(check_body(&problem->body, problem->method.degree, error));
    FX_TRY(resolve_materials(problem, error));
    if (fx_projects(&problem->method))
        FX_TRY(check_projection(problem, error));
    if (problem->body.mesh)
        FX_TRY(check_lattice(&problem->method, error));
    if (!problem->method.scheme->kernels)
        FX_TRY(fx_routine_resolve(problem, error));
    for (size_t m = 0; m < problem->material_count; m++)
        FX_TRY(fx_blame_material(
            problem, m, check_pairing(&problem->materials[m], &problem->method, error), error));
    return FLEXY_OK;
}
