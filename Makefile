# `make help` lists the targets.

CFLAGS ?= -O2 -g
BUILD ?= build
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

VERSION := $(shell sed -n 's/^.define FLEXY_VERSION "\(.*\)"/\1/p' solver/include/flexy/flexy.h)
SONAME := libflexy.so.0

PACKAGES := gcc libc6-dev pkg-config libgsl-dev liblapacke-dev libopenblas-dev libjansson-dev \
	libsuitesparse-dev libyaml-dev libmuparser-dev libcsv-dev gnuplot-nox fonts-liberation \
	nettle-dev
TEST_PACKAGES := check python3-meshio python3-h5py gmsh calculix-ccx python3-dolfinx parallel

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wno-missing-field-initializers
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE

PROGRAM_LIBS = -ldl -ljansson -lyaml -lmuparser -lcsv -lnettle -lsuitesparseconfig $(SOLVER_LIBS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOLVER := $(call sources,solver)
REFERENCE := $(call sources,reference)
REPORTS := $(call sources,reports)
CATALOGUE := $(call sources,cases/catalogue)
MAIN := cases/commands/main.c
RUNNER := $(filter-out $(MAIN),$(call sources,$(addprefix cases/,plugin input output harness commands)))
FIXTURES := $(call sources,tests/fixtures)
TESTS := $(filter-out $(FIXTURES) tests/released/%,$(call sources,tests))
PRODUCT := $(SOLVER) $(REFERENCE) $(REPORTS) $(CATALOGUE) $(RUNNER) $(MAIN)
BENCH := $(call sources,bench)
SOURCES := $(PRODUCT) $(wildcard cases/examples/*.c) $(BENCH) $(TESTS) $(FIXTURES)
HEADERS := $(sort $(shell find solver reference reports cases bench tests -name '*.h' ! -path 'tests/released/*'))
PUBLIC := $(filter-out %/internal.h %/element.h %/nodal_access.h %/openblas.h,$(wildcard solver/include/flexy/*.h))
SHARED := $(call objects,$(RUNNER) $(REPORTS) $(REFERENCE)) $(BUILD)/generated/scenes.o

# The include paths keep the layers apart: each folder sees only what it may use.
INCLUDES_solver := -Isolver -Isolver/include -fPIC -fno-semantic-interposition
INCLUDES_cases := -I. -Isolver/include -I$(BUILD)/generated
INCLUDES_bench := -I. -Isolver/include
INCLUDES_tests := -I. -Isolver -Isolver/include
includes = $(INCLUDES_$(firstword $(subst /, ,$(1))))

LINK = @echo "  LD $@"; $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS)

.PHONY: all help setup verify demo findings test faults mutants awkward bands shipping lint format \
	sanitize install uninstall dist clean FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/flexy $(BUILD)/libflexy.a $(BUILD)/libflexy.so ## build the programs and the library

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

# Those of the tests are left out if all the other goals do without them.
GOALS := $(or $(filter-out setup,$(MAKECMDGOALS)),test)
setup: ## install the Debian packages that are missing
	@.ci/install $(PACKAGES) $(if $(filter-out all verify demo install clean,$(GOALS)),$(TEST_PACKAGES))

verify: $(BUILD)/flexy ## run the catalogue; the report goes to reports/out
	$(BUILD)/flexy verify --brief --out reports/out

test: all $(BUILD)/flexy-fixture $(BUILD)/flexy-tests ## run the tests
	$(BUILD)/flexy-tests

demo: $(BUILD)/flexy ## animate one body under three alignments, in a few seconds
	@$(BUILD)/flexy study swing --vary method.alignment=classical,global,local --out reports/out/demo
	@echo "The animation is reports/out/demo/motion.gif"

findings: verify demo ## put the catalogue's numbers and figures into the manual
	$(BUILD)/flexy study lever --vary method.alignment=classical,global,local --out reports/out/lever
	reports/figures/refresh reports/out

faults: | $(filter setup clean,$(MAKECMDGOALS)) ## plant faults one at a time, and see which cases or tests catch them
	tests/faults/plant $(OPTIONS) reports/out

mutants: | $(filter setup clean,$(MAKECMDGOALS)) ## make 100 random mutations, and see which survive (half an hour or more)
	tests/faults/mutate reports/out $(OPTIONS)

awkward: $(BUILD)/flexy ## hold 2,000 awkward scenes to tighter runs and to their own images
	tests/awkward/survey --flexy $< --count 2000 $(OPTIONS)

bands: $(BUILD)/flexy ## measure how often the error bands cover known answers (a few minutes)
	tests/bands/measure $< reports/out

shipping: dist ## check that the tarball installs, and works without its source
	tests/shipping $(BUILD)/flexy-$(VERSION).tar.gz

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# Instrumented kernels copy many tensors, which is slow by `rep movs`. With vector_loop, gcc 12
# takes some of their sources for aligned, and crashes.
COPYING = $(shell flag=-mstringop-strategy=unrolled_loop; $(CC) $$flag -E -x c /dev/null >/dev/null 2>&1 && echo $$flag)
sanitize: | $(filter setup clean,$(MAKECMDGOALS)) ## run the tests under ASan and UBSan
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O2 -g1 $(SANITIZERS) $(COPYING)' COLD=-O1 UNUSED=-O0 test

lint: $(SOURCES:%=$(BUILD)/lint/%.ok) ## run clang-format and clang-tidy
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS)

format: ## reformat the code
	clang-format -i $(SOURCES) $(HEADERS)

DOCDIR = $(PREFIX)/share/doc/flexy
PAGES := $(shell find README.md solver reference reports cases bench tests -name '*.md' ! -path 'reports/out/*')
DOCS := $(PAGES) $(wildcard cases/examples/*.yaml cases/examples/*.c cases/examples/*.py cases/examples/*.geo \
	cases/examples/solvers/*.py reports/figures/*.svg reports/figures/*.gif)
INSTALLED = $(addprefix bin/,$(PROGRAMS)) $(PROGRAMS:%=share/man/man1/%.1) $(PUBLIC:solver/%=%)
PROGRAMS := flexy flexy-bench
LIBRARIES := libflexy.a libflexy.so $(SONAME) libflexy.so.$(VERSION) pkgconfig/flexy.pc
# The loader looks in /usr by itself, and elsewhere only when told.
RUNPATH = $(if $(filter /usr,$(PREFIX)),,-Xlinker -rpath=$${libdir})

install: all ## install under PREFIX, staged in DESTDIR if that is given
	install -D -t '$(DESTDIR)$(PREFIX)/bin' $(PROGRAMS:%=$(BUILD)/%)
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include/flexy' $(PUBLIC)
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libflexy.a
	install -m 644 $(BUILD)/libflexy.so '$(DESTDIR)$(LIBDIR)/libflexy.so.$(VERSION)'
	ln -sf libflexy.so.$(VERSION) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libflexy.so'
	@sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@RUNPATH@|$(RUNPATH)|; s|@LIBS@|$(STATIC_LIBS)|' \
		solver/flexy.pc.in | install -D -m 644 /dev/stdin '$(DESTDIR)$(LIBDIR)/pkgconfig/flexy.pc'
	@for program in $(PROGRAMS); do page=$$(cases/input/man-page $(BUILD)/$$program '$(DOCDIR)') && \
		printf '%s\n' "$$page" | install -D -m 644 /dev/stdin '$(DESTDIR)$(PREFIX)'/share/man/man1/$$program.1 || exit; done
	@for doc in $(DOCS); do install -D -m $$([ -x $$doc ] && echo 755 || echo 644) $$doc '$(DESTDIR)$(DOCDIR)'/$$doc || exit; done

uninstall: ## remove what install put under PREFIX
	@rm -f $(INSTALLED:%='$(DESTDIR)$(PREFIX)/%') $(LIBRARIES:%='$(DESTDIR)$(LIBDIR)/%') $(DOCS:%='$(DESTDIR)$(DOCDIR)/%')
	@for folder in '$(DESTDIR)$(DOCDIR)' '$(DESTDIR)$(PREFIX)/include/flexy'; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

# A tarball has no git history, so it carries its commit in a file.
COMMIT := cat .commit 2>/dev/null || git describe --always --dirty 2>/dev/null || echo unknown

dist: ## make the source tarball, in the build folder
	@mkdir -p $(BUILD)/dist && { $(COMMIT); } >$(BUILD)/dist/.commit
	tar -czf $(BUILD)/flexy-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=reports/out \
		--exclude=flexy-out --transform='s|^|flexy-$(VERSION)/|' Makefile README.md .ci .clang-format \
		.clang-tidy .flake8 .gitignore solver reference reports cases bench tests -C $(BUILD)/dist .commit

clean: ## remove the build and the report
	rm -rf $(BUILD) reports/out

include $(sort $(shell find solver cases bench -name '*.mk'))

# One object, so that every name but flexy_* can be made local to it.
$(BUILD)/libflexy.a: $(call objects,$(SOLVER))
	@echo "  AR $@"
	@$(CC) -r -nostdlib -o $(BUILD)/libflexy.o $^
	@objcopy --wildcard --keep-global-symbol='flexy_*' $(BUILD)/libflexy.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/libflexy.o

# This one exports only the names in the public headers.
$(BUILD)/libflexy.so: $(call objects,$(SOLVER)) $(PUBLIC)
	@echo "  LD $@"
	@{ echo '{ global:'; grep -h '^[a-z].*flexy_[a-z_]*(' $(PUBLIC) | grep -v -e ^static -e ^typedef | \
		sed 's/(.*/;/; s/.*[ *]//'; echo 'local: *; };'; } >$@.map
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script,$@.map -o $@ \
		$(filter %.o,$^) $(SOLVER_LIBS)
	@ln -sf libflexy.so $(BUILD)/$(SONAME)

$(BUILD)/flexy: $(call objects,$(MAIN) $(CATALOGUE)) $(SHARED) $(BUILD)/libflexy.a
	$(LINK)

# The same runner around cases that fail on purpose.
$(BUILD)/flexy-fixture: $(call objects,$(MAIN) $(FIXTURES) cases/catalogue/claims.c) $(SHARED) \
		$(BUILD)/libflexy.a
	$(LINK) -Wl,--wrap=flexy_extractors,--wrap=flexy_extractor_named

$(BUILD)/flexy-tests: $(call objects,$(TESTS) $(CATALOGUE) $(SOLVER)) $(SHARED)
	$(LINK) $$(pkg-config --libs check)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(call includes,$<) $(call own_flags,$<) $(CPPFLAGS) $(CFLAGS) $(call last_flags,$<) -MMD -MP -c -o $@ $<

$(BUILD)/lint/%.ok: % $(HEADERS) .clang-tidy | $(BUILD)/generated/build_info.h
	@mkdir -p $(@D)
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(call includes,$<) $(call own_flags,$<) 2>$@.log || \
		{ cat $@.log; exit 1; }
	@mv $@.log $@

# These are rewritten only when they change. Everything waits for them, and they wait for
# `setup` and `clean` where those were asked for, which makes `make -j setup verify` safe.
refresh = mkdir -p $(@D) && { $(1); } >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }
quote = '$(subst ','\'',$(1))'

$(BUILD)/flags: FORCE | $(filter setup clean,$(MAKECMDGOALS))
	@$(call refresh,printf '%s\n' $(call quote,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)))

$(BUILD)/generated/build_info.h: $(BUILD)/flags $(BUILD)/generated/scenes.c FORCE
	@$(call refresh, \
		echo "#define BUILD_COMMIT \"$$($(COMMIT))\""; \
		echo "#define BUILD_FLAGS \"$$(sed 's/[\\"]/\\&/g' $<)\""; \
		echo "#define BUILD_ID \"$$(cat $(filter-out FORCE,$^) $(PRODUCT) $(wildcard cases/*/*.py cases/input/*/*.py) $(filter-out tests/%,$(HEADERS)) | cksum | cut -d' ' -f1)\"")

$(BUILD)/generated/scenes.c: $(BUILD)/flags FORCE
	@$(call refresh,cases/input/embed-scenes)

$(BUILD)/generated/scenes.o: $(BUILD)/generated/scenes.c cases/input/scene.h
	@$(CC) $(LANGUAGE) $(INCLUDES_cases) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/cases/input/provenance.o: $(BUILD)/generated/build_info.h

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES))
