#include "cases/output/body_figures.h"

#include "flexy/internal.h"
#include "reports/text.h"

#include <math.h>
#include <stdlib.h>

double magnification_of(const flexy_model *model, const double *u) {
    surface rest = surface_of(model, 0);
    double largest = 0;
    for (size_t dof = 0; dof < rest.points * (size_t)rest.dim; dof++)
        largest = fmax(largest, fabs(u[dof]));
    const double wanted = 0.1 * surface_size(&rest) / largest,
                 power = pow(10, floor(log10(wanted)));
    surface_free(&rest);
    if (!(wanted >= 10 && wanted < 1e13))
        return 1;
    return power * (wanted >= 5 * power ? 5 : wanted >= 2 * power ? 2 : 1);
}

static double von_mises(const double s[9]) {
    const double normal = hypot(hypot(s[0] - s[4], s[4] - s[8]), s[8] - s[0]) / sqrt(2);
    return hypot(normal, sqrt(3) * hypot(hypot(s[1] + s[3], s[2] + s[6]), s[5] + s[7]) / 2);
}

static const pen AT_REST = {"at rest", GREY, 0};

/* Each material's own, in the surface's slots. Returns the largest at any node, or NaN on failure.
 */
static double sample_stress(const simulation *run, const surface *body, double *value) {
    double *stress = calloc(run->nodes, 9 * sizeof *stress), peak = 0;
    for (size_t material = 0; material < flexy_material_count(run->model); material++) {
        if (!stress ||
            flexy_material_field(run->state, FLEXY_STRESS, material, stress, NULL) != FLEXY_OK) {
            peak = NAN;
            break;
        }
        for (size_t node = 0; node < run->nodes; node++) {
            stress[node] = von_mises(stress + 9 * node);
            peak = isfinite(stress[node]) ? fmax(peak, stress[node]) : peak;
        }
        surface_sample(body, material, stress, value);
    }
    free(stress);
    return peak;
}

void draw_stress(json_t *result, const char *name, const char *caption, const simulation *run) {
    surface b = surface_in_view(run->scene, run->model, MOST_COLOURED_CELLS);
    double *value = calloc(b.facets * surface_slots(&b) + 1, sizeof *value);
    const double peak = b.x && value ? sample_stress(run, &b, value) : NAN,
                 *u = flexy_displacement(run->state);
    if (!isnan(peak)) {
        const double scale = view_sets_magnification(run->scene) ? view_magnification(run->scene)
                                                                 : magnification_of(run->model, u);
        json_t *panel = figure_shape(figure_new(result, name, caption, 1),
                                     scale != 1 ? TEXT("Displacement × %g", scale) : NULL,
                                     b.dim == 2 ? "x" : NULL, b.dim == 2 ? "y" : NULL);
        picture_edges(panel, &b, AT_REST, MESH);
        if (b.dim == 3)
            picture_triad(panel, &b);
        surface_pose(&b, run->model, u, scale);
        picture_contours(panel, &b, value, peak, "von Mises stress");
    }
    free(value);
    surface_free(&b);
}

void draw_modes(json_t *result, const char *name, const simulation *run, int count,
                const double *eigenvalues, const double *shapes) {
    enum { MOST_DRAWN = 12 };
    surface b = surface_in_view(run->scene, run->model, MOST_LINED_CELLS);
    const double amplitude = 0.1 * surface_size(&b);
    const mode_words *words = scene_analysis(run->scene)->modes;
    json_t *figure = figure_new(result, name, words->figure_caption, count == 4 ? 2 : 3);
    for (int mode = 0; b.x && mode < count && mode < MOST_DRAWN; mode++) {
        json_t *panel = figure_shape(
            figure, TEXT("Mode %d: %s%.5g", mode + 1, words->value_lead, eigenvalues[mode]), NULL,
            NULL);
        surface_pose(&b, run->model, NULL, 0);
        picture_edges(panel, &b, AT_REST, MESH);
        surface_pose(&b, run->model, shapes + (size_t)mode * run->dofs, amplitude);
        picture_cells(panel, &b, (pen){NULL, BLUE});
    }
    surface_free(&b);
}
