/* OpenBLAS's own functions, since <cblas.h> may be another BLAS's and lack them. Not installed. */
#ifndef FLEXY_OPENBLAS_H
#define FLEXY_OPENBLAS_H

enum { OPENBLAS_ON_OPENMP = 2 };

int openblas_get_parallel(void);
int openblas_get_num_threads(void);
void openblas_set_num_threads(int count);
char *openblas_get_config(void);

#endif
