/* Keeps two commands from writing into one folder at once. */
#ifndef REPORTS_LOCK_H
#define REPORTS_LOCK_H

typedef enum { FOLDER_READY, FOLDER_REFUSED, FOLDER_UNWRITABLE } folder_state;

/* Makes the folder, and holds it until this process ends, however it ends. A process holds one.
 * Explains a failure. */
folder_state lock_folder(const char *folder);

#endif
