# The program carries the Python that serves plug-ins, and so needs no file at run time.

$(BUILD)/generated/host.inc: cases/plugin/host.py
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(BUILD)/cases/plugin/python_process.o $(BUILD)/lint/cases/plugin/python_process.c.ok: $(BUILD)/generated/host.inc
