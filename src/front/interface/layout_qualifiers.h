#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena_vector.h"
#include "base/enum_set.h"
#include "front/check/context.h"
#include "front/check/declared.h"

// Reading `layout(...)` (GLSL 4.60, section 4.4).

namespace sheen::front {

/// What a layout qualifier decides. Words that exclude each other, such as `std140` and `std430`, share one.
enum class LayoutKey : uint8_t {
    Location,
    Component,
    Index,
    Set,
    Binding,
    Offset,
    Align,
    InputAttachmentIndex,
    ConstantId,
    Stream,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Packing,
    MatrixOrder,
    Format,
    PushConstant,
    BufferReference,
    BufferReferenceAlign,
    ShaderRecord,
    PrimitiveCulling,
    BlendSupport,
    // These speak of the whole stage.
    InputPrimitive,
    OutputPrimitive,
    Spacing,
    VertexOrder,
    PointMode,
    Invocations,
    OutputVertices,
    OutputPrimitives,
    LocalSizeX,
    LocalSizeY,
    LocalSizeZ,
    LocalSizeXId,
    LocalSizeYId,
    LocalSizeZId,
    EarlyFragmentTests,
    OriginUpperLeft,
    QuadDerivatives,
    FullQuads,
    PixelCenterInteger,
    PostDepthCoverage,
    Interlock,
    DerivativeGroup,
    ViewCount,
    Depth,
};

using LayoutKeys = EnumSet<LayoutKey, uint64_t>;

constexpr bool is_about_stage(LayoutKey key) {
    return key >= LayoutKey::InputPrimitive;
}

/// What a `layout(...)` stands before.
enum class LayoutPlace : uint8_t {
    Input,
    Output,
    InputBlock,
    OutputBlock,
    InputMember,
    OutputMember,
    UniformBlock,
    BufferBlock,
    SharedBlock,
    MemoryMember,
    PlainUniform,
    Sampler,
    Image,
    SubpassInput,
    AtomicCounter,
    Subroutine,
    SubroutineUniform,
    Constant,
    AccelerationStructure,
    RayData,
    RayDataMember,
    HitAttribute,
    Alone,
    InputDefaults,
    OutputDefaults,
    UniformDefaults,
    BufferDefaults,
    SharedDefaults,
    FragCoord,
    FragDepth,
    BuiltinOutput,
    OtherBuiltin,
    SharedVariable,
    TaskPayload,
    PlainGlobal,
};

struct LayoutSetting {
    LayoutKey key = LayoutKey::Location;
    uint32_t value = 0;  ///< The number, or the enumerator that the word stands for.
    bool has_number = false;
    Identifier word;
};

/// Valid layout qualifiers, with at most one for each key.
class LayoutSettings {
public:
    /// Overrides an earlier setting of the same key.
    void set(Arena& arena, const LayoutSetting& setting);

    /// Records that a qualifier was refused, so that its absence is not reported as well.
    void note_error() {
        has_errors_ = true;
    }

    bool has(LayoutKey key) const {
        return keys_.has(key);
    }

    bool has_any(LayoutKeys keys) const {
        return keys_.has_any(keys);
    }

    /// Whether the source surely did not mean to give `key`.
    bool lacks(LayoutKey key) const {
        return !has(key) && !has_errors_;
    }

    bool has_errors() const {
        return has_errors_;
    }

    const LayoutSetting* find(LayoutKey key) const;

    std::span<const LayoutSetting> all() const {
        return settings_.span();
    }

    /// Writes those that a `Layout` has room for.
    void apply_to(Layout& layout) const;

private:
    ArenaVector<LayoutSetting> settings_;
    LayoutKeys keys_;
    bool has_errors_ = false;
};

/// Reports each qualifier that is unknown, out of place, gated off or out of range, and returns the others.
LayoutSettings read_layout(Context& context, const DeclaredQualifiers& declared, LayoutPlace place);

}  // namespace sheen::front
