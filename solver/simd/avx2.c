#include "simd/backend.h"

#ifdef __x86_64__
#define WIDTH 4
#include "simd/kernels.h"

const fx_backend fx_avx2 = BACKEND_NAMED("avx2");
#endif
