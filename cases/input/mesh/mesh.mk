# The readers of mesh files. The Makefile includes this.

.PHONY: fuzz

# The scripts that run meshio are built in, so that the program needs no file at run time.
$(BUILD)/generated/mesh_scripts.h: cases/input/mesh/convert.py cases/input/mesh/abaqus.py $(BUILD)/flags
	@mkdir -p $(@D)
	@for script in $(filter %.py,$^); do echo "static const char $$(basename $$script .py)_py[] = {"; \
		od -An -v -tu1 $$script | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; done >$@

$(BUILD)/cases/input/mesh/meshio.o $(BUILD)/lint/cases/input/mesh/meshio.c.ok: $(BUILD)/generated/mesh_scripts.h

FUZZED := $(addprefix cases/input/mesh/,msh.c msh_nodes.c msh_elements.c scanner.c raw_mesh.c body.c \
	regions.c node_order.c) reports/file.c reports/text.c tests/fuzz/msh.c

$(BUILD)/fuzz/msh: $(FUZZED) $(wildcard cases/input/mesh/*.h)
	@mkdir -p $(@D)
	clang $(LANGUAGE) $(INCLUDES_cases) -O1 -g $(SANITIZERS) -fsanitize=fuzzer -o $@ $(FUZZED) -ljansson

fuzz: $(BUILD)/fuzz/msh ## fuzz the MSH reader for ten minutes; it needs clang and libclang-rt-dev
	@mkdir -p $(BUILD)/fuzz/corpus && cp tests/fuzz/seeds.geo $(BUILD)/fuzz
	cd $(BUILD)/fuzz && gmsh -v 1 seeds.geo -parse_and_exit && ./msh corpus -max_total_time=600 \
		-max_len=8192 -timeout=5 -malloc_limit_mb=64 -close_fd_mask=2 -print_final_stats=1 $(OPTIONS)
