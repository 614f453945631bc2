#include "simd/backend.h"

#ifdef __x86_64__
#define WIDTH 8
#include "simd/kernels.h"

const fx_backend fx_avx512 = BACKEND_NAMED("avx512");
#endif
