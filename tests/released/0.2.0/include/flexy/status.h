/* Every call that can fail returns a status and, if given a flexy_error, says why. */
#ifndef FLEXY_STATUS_H
#define FLEXY_STATUS_H

typedef enum {
    FLEXY_OK,
    FLEXY_INVALID, /* the problem or the options make no sense */
    FLEXY_NO_MEMORY,
    FLEXY_NOT_CONVERGED,
    FLEXY_NOT_FINITE,
    FLEXY_STOPPED /* an observer asked to stop */
} flexy_status;

typedef struct {
    char subject[64]; /* the input at fault, such as "material.poisson" or "loads.0.at"; or "" */
    char message[320];
} flexy_error;

#endif
