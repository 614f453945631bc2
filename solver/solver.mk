# How the library is compiled and linked. The Makefile includes this.

# GSL comes first and without its own CBLAS, so that it uses OpenBLAS's.
SOLVER_LIBS := -lcholmod -lumfpack -lgsl -llapacke -lopenblas -lm -fopenmp

# With what those need in turn, for a static link. Debian has METIS only as a shared library.
STATIC_LIBS := -lumfpack -lcholmod -lamd -lcamd -lcolamd -lccolamd -lsuitesparseconfig \
	-l:libmetis.so.5 -lgsl -llapacke -lopenblas -lgfortran -lpthread -lm -fopenmp

# The vector kernels are built once for each instruction set: see speed.md.
SIMD := -ffp-contract=fast -fno-math-errno
FLAGS_solver/simd/baseline.c := $(SIMD)
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
FLAGS_solver/simd/avx2.c := $(SIMD) -mavx2 -mfma
FLAGS_solver/simd/avx512.c := $(SIMD) -mavx512f -mavx512dq -mavx512vl -mfma
endif
FLAGS_solver/base/threads.c := -fopenmp

# The flags that one source file needs beyond the usual.
own_flags = $(FLAGS_$(1)) $(if $(findstring -fsanitize,$(CFLAGS)),-DFX_SANITIZED)

# A build that is only tested can save on compiling. COLD then holds flags for the code in which
# little time is spent, and UNUSED for a back end that this processor cannot run.
HOT := solver/% reference/% cases/input/derivatives.c
LACKING := $(shell grep -qsw avx512vl /proc/cpuinfo || echo solver/simd/avx512.c)

# These follow CFLAGS. objcopy cannot hide names in the code that link-time optimisation keeps.
last_flags = $(if $(filter solver/%,$(1)),-fno-lto) $(if $(filter $(HOT),$(1)),,$(COLD)) \
	$(if $(filter $(LACKING),$(1)),$(UNUSED))
