.PHONY: solver-faults

solver-faults: $(BUILD)/flexy ## plant faults in the numpy solver, and see that `verify --solver` points to each
	tests/outside/plant $< $(OPTIONS)
