/* The key body.mesh. */
#include "cases/input/blocks.h"
#include "cases/input/mesh/mesh_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Beside the scene. One that the command line names may lie where that was given, too. */
static const char *locate(scene *s, const datum *file) {
    const char *scene_file = s->root->at.source, *slash = strrchr(scene_file, '/');
    if (file->text[0] == '/' || !slash)
        return file->text;
    const size_t folder = (size_t)(slash + 1 - scene_file), size = strlen(file->text) + 1;
    char *beside = document_take(&s->store, folder + size, 1);
    memcpy((char *)memcpy(beside, scene_file, folder) + folder, file->text, size);
    return file->from != FROM_FILE && access(beside, F_OK) != 0 ? file->text : beside;
}

static const char *built_in_text(const scene *s, const datum *file) {
    for (const built_in_scene *each = BUILT_IN_GEOMETRIES;
         s->is_built_in && file->from == FROM_FILE && each->name; each++)
        if (strcmp(each->name, file->text) == 0)
            return each->text;
    return NULL;
}

bool read_mesh(scene *s, const datum *file, double scale, int refinements, int level) {
    if (file->kind != SCALAR || is_blank(file))
        return fault(file->at, "'mesh' needs the name of a file");
    /* A .geo file's faces are as curved as the elements can follow. */
    int degree = 2;
    if (!read_whole(s->algebra, member(member(s->root, "method"), "degree"), &degree))
        return false;
    const bool remeshes = mesh_file_is_geo(file->text);
    const mesh_request request = {scale, remeshes ? level : 0,
                                  degree > 2 && degree <= FLEXY_MAX_ORDER ? degree : 2};
    const char *text = built_in_text(s, file), *name = locate(s, file);
    if (!text && access(name, R_OK) != 0)
        return fault(file->at, "cannot read the mesh %s: %s", name, strerror(errno));
    s->mesh = text ? mesh_file_from_geo(file->text, text, request) : mesh_file_read(name, request);
    if (!s->mesh)
        return false;
    s->mesh->arrays.refinements = refinements + (remeshes ? 0 : level);
    s->problem.body.mesh = &s->mesh->arrays;
    s->problem.body.dim = s->algebra->dim = s->mesh->dim;
    return true;
}
