#include "cases/commands/grade/grade.h"

#include "cases/output/audit.h"
#include "cases/output/trend.h"
#include "reports/owner.h"
#include "reports/table.h"

#include <math.h>
#include <stdlib.h>

/* An error must be this many times the reference's uncertainty, to count as measured. */
static const double LEAST_MARGIN = 3;

typedef struct {
    store shelf;
    const char *field, **settings;
    scene_changes changes;
    bool is_deformed, is_strict;
    double promised;
    const char *scene_name;
    char **names;
    graded_file *files; /* from the coarsest to the finest, once they are read */
    size_t count;
    refinement_outcome reference; /* all zeros for an exact field */
} request;

static bool read_options(const invocation *call, request *asked) {
    static const struct option options[] = {
        {"field", required_argument, NULL, 'f'},  {"deformed", no_argument, NULL, 'd'},
        {"expect", required_argument, NULL, 'e'}, {"set", required_argument, NULL, 's'},
        {"strict", no_argument, NULL, 't'},       SHARED_OPTIONS};
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 'f')
            asked->field = optarg;
        else if (option == 'd')
            asked->is_deformed = true;
        else if (option == 't')
            asked->is_strict = true;
        else if (option == 's')
            asked->settings[asked->changes.set_count++] = optarg;
        else if (option == 'e' ? !read_number("--expect", optarg, 0, 100, &asked->promised)
                               : !read_shared_option(option, &asked->shelf))
            return false;
    }
    if (call->argc - optind < 2)
        return complain("grade takes a scene, and then one file or more");
    asked->scene_name = call->argv[optind];
    asked->names = call->argv + optind + 1;
    asked->count = (size_t)(call->argc - optind - 1);
    return isnan(asked->promised) || asked->count >= FEWEST_LEVELS ||
           complain("--expect needs files of %d mesh sizes or more", FEWEST_LEVELS);
}

static bool read_file(const request *asked, const char *name, const true_body *body,
                      graded_file *file) {
    file->mesh = mesh_file_read(name, (mesh_request){.wants_field = true, .field = asked->field});
    if (!file->mesh)
        return false;
    for (size_t b = 0; b < file->mesh->arrays.block_count; b++)
        file->elements += file->mesh->arrays.blocks[b].count;
    file->is_mirrored = calloc(file->elements + 1, sizeof(bool));
    file->element_error = calloc(file->elements + 1, sizeof(double));
    return file->is_mirrored && file->element_error
               ? require_fit(file, body, asked->is_deformed)
               : complain("not enough memory to grade %s", name);
}

/* Files of one size keep their order. */
static void sort_files(graded_file *files, size_t count) {
    for (size_t f = 1; f < count; f++)
        for (size_t k = f; k > 0 && files[k].h > 1.001 * files[k - 1].h; k--) {
            const graded_file coarser = files[k];
            files[k] = files[k - 1];
            files[k - 1] = coarser;
        }
}

/* The first file that is no finer than the one before it, or NULL. */
static const graded_file *repeated_size(const request *asked) {
    for (size_t f = 1; f < asked->count; f++)
        if (asked->files[f - 1].h <= 1.001 * asked->files[f].h)
            return &asked->files[f];
    return NULL;
}

static bool is_multiple(const graded_file *file) {
    return file->misfit < 0.3 && file->misfit < 0.3 * fabs(1 - 1 / file->multiple);
}

/* Factors of 100 and more in steps of ten, and inches to millimetres. */
static bool require_same_units(const graded_file *file) {
    const double power = fabs(log10(file->multiple));
    if (!is_multiple(file) ||
        !((power > 1.9 && fabs(power - round(power)) < 0.1) || fabs(power - log10(25.4)) < 0.02))
        return true;
    return complain("%s: the field '%s' is %.3g times the reference, although the mesh fits: it "
                    "seems to be in other "
                    "units, or its loads or moduli are",
                    file->mesh->name, file->mesh->field_name, file->multiple);
}

static bool is_measured(const request *asked, const graded_file *file, int norm) {
    const double uncertainty = asked->reference.uncertainty[norm];
    return uncertainty < 1e-8 || file->errors[norm] >= LEAST_MARGIN * uncertainty;
}

static void warn_of_reference(const request *asked, json_t *result, double time) {
    for (int norm = 0; norm < NORMS; norm++) {
        const graded_file *file = asked->files;
        while (file < asked->files + asked->count && is_measured(asked, file, norm))
            file++;
        if (file == asked->files + asked->count)
            continue;
        const phrase message = phrase_of(
            "%s of %.200s is %.2g, but the reference is itself uncertain by %.2g: give the scene "
            "a higher degree, a finer mesh or an exact field",
            ERROR_COLUMNS[norm], file->mesh->name, file->errors[norm],
            asked->reference.uncertainty[norm]);
        complain("warning: %s", message.text);
        json_t *warnings = json_pack("[{ss so so}]", "kind", "reference", "time", number_new(time),
                                     "message", text_new(message.text));
        audit_note_warnings(result, "", warnings);
        json_decref(warnings);
    }
}

static void tabulate(const request *asked, json_t *result) {
    json_t *table =
        table_new(result, "errors", "Each error, over the same norm of the reference.",
                  "file:File|h:h|unknowns:Unknowns|error.l2:L2|error.h1:H1|error.max:Largest");
    for (const graded_file *file = asked->files; file < asked->files + asked->count; file++) {
        table_row(table, "%s %.4g %d %.3e %.3e %.3e", file->mesh->name, file->h,
                  (int)file->mesh->given_nodes * file->mesh->dim, file->errors[NORM_L2],
                  file->errors[NORM_H1], file->errors[NORM_MAX]);
        if (is_multiple(file) && fabs(file->multiple - 1) > 0.1)
            result_finding(result, "%.200s is close to %.3g times the reference.", file->mesh->name,
                           file->multiple);
    }
    if (asked->reference.unknowns == 0)
        return;
    const double *doubt = asked->reference.uncertainty;
    table = table_new(result, "reference",
                      "The reference is Flexy's own solution. Its uncertainty, in the same norms.",
                      "level:Level|unknowns:Unknowns|uncertainty.l2:L2|uncertainty.h1:H1|"
                      "uncertainty.max:Largest");
    table_row(table, "%d %d %.1e %.1e %.1e", asked->reference.level, (int)asked->reference.unknowns,
              doubt[NORM_L2], doubt[NORM_H1], doubt[NORM_MAX]);
}

/* The gradient is owed one order less. The largest error is owed none, since it may have a factor
 * of log h. */
static void find_orders(const request *asked, json_t *result, double *h, double *value) {
    static const char *const labels[NORMS] = {"L2", "H1", "largest"};
    json_t *table = trend_table(result, NULL),
           *panel = figure_plot(
               figure_new(result, "order-plot", "The errors against the size of the elements.", 1),
               NULL, (axis){"Mesh size, h", LOG10}, (axis){"Relative error", LOG10});
    for (int norm = 0; norm < NORMS; norm++) {
        const double promised = norm == NORM_MAX ? NAN : asked->promised - (norm == NORM_H1),
                     formal = promised > 0 ? promised : NAN;
        bool are_measured = true;
        for (size_t f = 0; f < asked->count; f++) {
            h[f] = asked->files[f].h;
            value[f] = asked->files[f].errors[norm];
            are_measured &= is_measured(asked, &asked->files[f], norm);
        }
        const refinement levels = {asked->count,
                                   h,
                                   value,
                                   .is_error = true,
                                   .noise = asked->reference.unknowns ? 1e-8 : 1e-13,
                                   .formal = {formal, formal}};
        estimate judged = estimate_of(&levels);
        if (!are_measured) {
            judged.doubt = "the reference is too uncertain to measure the finest errors";
            judged.is_asymptotic = false;
        }
        trend_row(table, NULL, ERROR_COLUMNS[norm], &judged);
        trend_curve(panel, &levels, &judged, pen_in_turn(labels[norm], (size_t)norm),
                    norm != NORM_MAX);
        if (promised > 0 || (norm == NORM_L2 && promised == 0))
            trend_check(result, ERROR_COLUMNS[norm], &judged, promised);
    }
}

static exit_status present(const invocation *call, request *asked, const scene *of,
                           json_t *result) {
    tabulate(asked, result);
    warn_of_reference(asked, result, scene_time(of, scene_rows(of) - 1));
    double *space = calloc(2 * asked->count, sizeof *space);
    if (repeated_size(asked))
        result_finding(result, "Two files have elements of the same size, so no order is taken.");
    else if (space && asked->count >= FEWEST_LEVELS)
        find_orders(asked, result, space, space + asked->count);
    free(space);
    draw_errors(result, of, &asked->files[asked->count - 1]);
    result_prune(result);
    note_scene(call, of);
    json_t *checksums = json_object();
    for (const graded_file *file = asked->files; file < asked->files + asked->count; file++)
        json_object_set_new(checksums, file->mesh->name, json_string(file->mesh->checksum));
    json_object_set_new(call->run, "graded", checksums);
    json_t *names = all_file_names(result);
    json_object_update_new(names, summary_file_names(tally_total(result_tally(result)) > 0, false));
    const exit_status claimed = status_of_folder(store_claim(&asked->shelf, call->run, names));
    if (claimed != ALL_WELL)
        return claimed;
    return !present_alone(call, &asked->shelf, result) ||
                   (asked->is_strict && audit_has_warnings(result))
               ? UNFINISHED
               : status_of(result_tally(result));
}

static exit_status compare(request *asked, scene *of, double size, json_t *result) {
    sort_files(asked->files, asked->count);
    const graded_file *repeated = repeated_size(asked);
    if (repeated && !isnan(asked->promised)) {
        complain("%s and %s have elements of the same size, so --expect has no order to check",
                 repeated[-1].mesh->name, repeated->mesh->name);
        return BAD_INPUT;
    }
    exit_status status = of->exact
                             ? ALL_WELL
                             : grade_by_solving(asked->scene_name, asked->changes, asked->files,
                                                asked->count, size, result, &asked->reference);
    for (graded_file *file = asked->files; status == ALL_WELL && file < asked->files + asked->count;
         file++)
        if ((of->exact && !graded_compare(file, &(reference){of}, size, NULL, NULL)) ||
            !require_same_units(file))
            status = BAD_INPUT;
    return status;
}

static exit_status grade_files(const invocation *call, request *asked, scene *of) {
    if (scene_has_modes(of)) {
        complain("%s: grade compares displacements, and this scene asks for modes",
                 asked->scene_name);
        return BAD_INPUT;
    }
    true_body body;
    exit_status status = status_for(true_body_open(&body, of));
    for (size_t f = 0; status == ALL_WELL && f < asked->count; f++)
        status = read_file(asked, asked->names[f], &body, &asked->files[f]) ? ALL_WELL : BAD_INPUT;
    true_body_close(&body);
    if (status != ALL_WELL)
        return status;
    json_t *result = result_new(
        "grade", TEXT("%.300s: how near are these files?", of->title),
        TEXT("The field '%s' is compared with %s at t = %g.", asked->files[0].mesh->field_name,
             of->exact ? "the scene's exact field" : "a finer solution of Flexy's",
             scene_time(of, scene_rows(of) - 1)));
    status = compare(asked, of, body.size, result);
    const path usual = path_in("flexy-out/grade", of->name, "");
    asked->shelf.folder = asked->shelf.folder ? asked->shelf.folder : usual.text;
    if (status == ALL_WELL)
        status = present(call, asked, of, result);
    asked->shelf.folder = NULL;
    json_decref(result);
    return status;
}

static exit_status grade(const invocation *call) {
    request asked = {.shelf = {.draws = true},
                     .promised = NAN,
                     .settings = calloc((size_t)call->argc, sizeof(char *)),
                     .files = calloc((size_t)call->argc, sizeof(graded_file))};
    asked.changes = (scene_changes){asked.settings, .is_unjudged = true};
    scene *of = asked.settings && asked.files && read_options(call, &asked)
                    ? scene_open(asked.scene_name, &asked.changes)
                    : NULL;
    const exit_status status = of ? grade_files(call, &asked, of) : BAD_INPUT;
    for (size_t f = 0; of && f < asked.count; f++) {
        mesh_file_free(asked.files[f].mesh);
        free(asked.files[f].is_mirrored);
        free(asked.files[f].element_error);
    }
    scene_free(of);
    free(asked.files);
    free(asked.settings);
    return status;
}

const command grade_command = {
    .name = "grade",
    .synopsis = "SCENE FILE... [--field NAME] [--deformed] [--expect P] [OPTIONS]",
    .summary = "Measure the error of the displacements that another program wrote",
    .options =
        "  FILE              a mesh with a displacement at its points: VTU, XDMF, MSH and others\n"
        "  --field NAME      the displacement's name (default: displacement, u, or disp...)\n"
        "  --deformed        the points are where the displacement has moved them\n"
        "  --expect P        status 1 unless the orders are P in L2 and P - 1 in H1, less "
        "0.2\n" SET_HELP STRICT_HELP NO_FIGURES_HELP
        "  --out DIR         where to write (default: flexy-out/grade/SCENE)\n",
    .run = grade,
};
