#include "base/stage.h"

#include "base/fixed_text.h"

namespace sheen {

std::string_view describe(ShaderStage stage) {
    static constexpr FixedText<24> names[] = {
        "vertex",
        "tessellation control",
        "tessellation evaluation",
        "geometry",
        "fragment",
        "compute",
        "task",
        "mesh",
        "ray generation",
        "intersection",
        "any-hit",
        "closest-hit",
        "miss",
        "callable",
    };
    return names[static_cast<size_t>(stage)].view();
}

}  // namespace sheen
