#include "cases/input/provenance.h"

#include "build_info.h"
#include "cases/input/machine.h"
#include "flexy/internal.h"
#include "flexy/openblas.h"
#include "reports/file.h"
#include "reports/result.h"

#include <gsl/gsl_version.h>
#include <lapacke.h>
#include <muParserDLL.h>
#include <suitesparse/SuiteSparse_config.h>
#include <yaml.h>

static json_t *libraries(void) {
    lapack_int major, minor, patch;
    LAPACKE_ilaver(&major, &minor, &patch);
    muParserHandle_t parser = mupCreate(muBASETYPE_FLOAT);
    json_t *versions = json_pack("{ss so ss ss ss ss}", "gsl", gsl_version, "lapack",
                                 json_sprintf("%d.%d.%d", major, minor, patch), "openblas",
                                 openblas_get_config(), "jansson", jansson_version_str(), "libyaml",
                                 yaml_get_version_string(), "muparser", mupGetVersion(parser));
    mupRelease(parser);
    int sparse[3];
    SuiteSparse_version(sparse);
    json_object_set_new(versions, "suitesparse",
                        json_sprintf("%d.%d.%d", sparse[0], sparse[1], sparse[2]));
    return versions;
}

json_t *provenance_new(int argc, char *const *argv) {
    json_t *words = json_pack("[s]", program_name);
    for (int i = 1; i < argc; i++)
        json_array_append_new(words, text_new(argv[i]));
    return json_pack("{si ss ss ss ss so so so ss so}", "format", RESULT_FORMAT, "version",
                     FLEXY_VERSION, "commit", BUILD_COMMIT, "build", BUILD_ID, "compiler",
                     __VERSION__, "flags", text_new(BUILD_FLAGS), "libraries", libraries(), "cpu",
                     processor_name("/proc/cpuinfo"), "path", flexy_backend(), "command", words);
}

static void note(json_t *run, const char *list, const char *name, json_t *value) {
    if (!json_object_get(run, list))
        json_object_set_new(run, list, json_object());
    json_t *key = text_new(name);
    json_object_set_new(json_object_get(run, list), json_string_value(key), value);
    json_decref(key);
}

void provenance_note_input(json_t *run, const char *name, const char *text) {
    note(run, "inputs", name, text_new(text));
}

void provenance_note_mesh(json_t *run, const char *name, const char *checksum) {
    note(run, "meshes", name, json_pack("{ss}", "sha256", checksum));
}
