// SkSL and AGSL.

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    fuzz::check_source(input, {.target_environment = input.choose(fuzz::Input::Rules, TargetEnvironment::Vulkan14),
                               .sksl_kind = input.choose(fuzz::Input::Kind, SkslKind::Compute),
                               .agsl = input.has_switch(4)});
    return 0;
}
