# The program carries its script for FEniCSx, and so needs no file at run time.

$(BUILD)/generated/cube.inc: bench/peers/cube.py
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

FLAGS_bench/peers/cube.c := -I$(BUILD)/generated
$(BUILD)/bench/peers/cube.o $(BUILD)/lint/bench/peers/cube.c.ok: $(BUILD)/generated/cube.inc
