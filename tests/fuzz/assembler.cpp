// SPIR-V assembly. What it gives goes back to text, and on to the other tools.

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    static SpirvTools tools;
    const Result assembled =
        tools.assemble({"fuzzed", input.contents()}, {.preserve_numeric_ids = input.has_switch(5)});
    if (!fuzz::has_verdict(assembled)) {
        return 0;
    }
    const Result text = tools.disassemble({"assembled", assembled.spirv}, {.friendly_names = false});
    if (fuzz::has_verdict(text)) {
        fuzz::has_verdict(tools.assemble({"again", text.text}, {.preserve_numeric_ids = true}));
    }
    fuzz::check_module(input, assembled.spirv);
    return 0;
}
