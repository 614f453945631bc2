# The benchmarks. The Makefile includes this.

.PHONY: bench counters renew-counters calibrate peers

all test: $(BUILD)/flexy-bench

$(BUILD)/flexy-bench: $(call objects,$(BENCH) $(call sources,cases/plugin cases/input cases/output) \
		cases/catalogue/meshes/irregular.c $(REPORTS) $(REFERENCE)) \
		$(BUILD)/generated/scenes.o $(BUILD)/libflexy.a
	$(LINK)

bench: $(BUILD)/flexy-bench ## measure one workload of each kind; with BASE=COMMIT, compare with it
	$(if $(BASE),bench/compare-commit $(call quote,$(BASE)),$< run) $(OPTIONS)

counters: $(BUILD)/flexy-bench ## hold the solver's work counters to bench/counters.json
	$< counters bench/counters.json

renew-counters: $(BUILD)/flexy-bench ## rewrite bench/counters.json
	$< counters bench/counters.json --renew

calibrate: ## measure how often flexy-bench errs (12 to 30 minutes)
	bench/calibrate $(OPTIONS)

peers: $(BUILD)/flexy-bench $(BUILD)/flexy ## measure the solver against LAPACKE, GSL and CalculiX
	$< peers $(OPTIONS)

# The statistics are tested directly, and the rest through the program.
$(BUILD)/flexy-tests: $(BUILD)/bench/judge/ratio.o $(BUILD)/bench/judge/steps.o
