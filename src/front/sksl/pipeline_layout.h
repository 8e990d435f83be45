#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_set.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// Reading `layout(...)` in a pipeline program.

namespace sheen::front::sksl {

/// What a layout qualifier decides. Words that exclude each other, such as the formats, share one.
enum class LayoutWord : uint8_t {
    Location,
    Index,
    Set,
    Binding,
    Offset,
    InputAttachmentIndex,
    LocalSizeX,
    LocalSizeY,
    LocalSizeZ,
    TextureSlot,  ///< This and the next are where other APIs bind the two halves of a sampler.
    SamplerSlot,
    Format,
    Packing,
    PushConstant,
    Backend,  ///< The API that the other qualifiers were written for.
    BlendSupport,
    Elsewhere,  ///< A word of SkSL that no declaration of a pipeline program takes.
};

using LayoutWords = EnumSet<LayoutWord>;

struct PipelineLayout {
    LayoutWords given;
    bool has_errors = false;
    Layout layout;
    OptionalNumber local_size[3];
};

/// Reports each qualifier that is unknown, repeated, out of range or not `allowed` on `subject` ("a uniform block"),
/// and returns the others.
PipelineLayout read_pipeline_layout(Context& context, const DeclaredQualifiers& declared, LayoutWords allowed,
                                    std::string_view subject);

}  // namespace sheen::front::sksl
