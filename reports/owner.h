/* Tells the files that Flexy wrote from a user's. A folder's case.json names the tables and figures
 * in it, and the other files are known by how they begin. So no list need be kept, and the folders
 * of every release are known alike. */
#ifndef REPORTS_OWNER_H
#define REPORTS_OWNER_H

#include "file.h"

typedef enum { TABLE_FILES, FIGURE_FILES, ANIMATION_FILES, ONE_FILE } file_kind;

/* Adds an item's files to a set, which is an object with their names as its keys. */
void add_file_names(json_t *names, const char *item, file_kind kind);

/* The set of a result's tables and figures; or of those, case.json and the files beside it. */
json_t *drawn_file_names(const json_t *result);
json_t *all_file_names(const json_t *result);

/* The folder's result, or NULL if it has none that can be read. */
json_t *stored_result(const char *folder);

/* True, too, if there is no such file. `stored` is the folder's result, or NULL. */
bool is_own_file(const char *folder, const char *name, const json_t *stored);

/* The same for each of a set, with an explanation of the first that is not. */
bool may_replace(const char *folder, json_t *names, const json_t *stored);

/* Removes those of a set that are Flexy's, and takes the set. */
void remove_own_files(const char *folder, json_t *names, const json_t *stored);

/* Whether the file is missing or empty, or has the text within its first two thousand bytes. */
bool is_absent_or_marked(const char *file, const char *mark);

/* Explains that it is left alone, and returns false. */
bool refuse_to_replace(const char *file);

#endif
