#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum_set.h"
#include "base/optional_number.h"

namespace sheen::front {

struct SpirvQualifiers;                 // See front/tree/inline_spirv.h.
enum class BuiltinVariable : uint16_t;  // Zero is none. See front/builtins/builtin_variable.h.
enum class ImageFormat : uint8_t;       // Zero is none. See front/tree/image_format.h.

/// Where a variable lives. A member of a block has its block's storage.
enum class Storage : uint8_t {
    Local,  ///< Also what a declaration without a storage word has, until it is known to be global.
    Global,
    Input,
    Output,
    Uniform,
    Buffer,
    PushConstant,
    ShaderRecord,
    RayPayload,
    IncomingRayPayload,
    CallableData,
    IncomingCallableData,
    HitAttribute,
    Shared,
    TaskPayload,
    InParameter,
    OutParameter,
    InOutParameter,
};

constexpr bool is_parameter(Storage storage) {
    return storage >= Storage::InParameter;
}

/// What the stages of a ray tracing pipeline pass to each other.
constexpr bool is_ray_data(Storage storage) {
    return storage >= Storage::RayPayload && storage <= Storage::HitAttribute;
}

/// In rising order.
enum class Precision : uint8_t { None, Low, Medium, High };

enum class Modifier : uint8_t {
    Const,
    Invariant,
    Precise,
    NonUniform,
    Smooth,
    Flat,
    NoPerspective,
    Centroid,
    Sample,
    Patch,
    PerPrimitive,
    PerVertex,
    Coherent,
    DeviceCoherent,
    QueueFamilyCoherent,
    WorkgroupCoherent,
    SubgroupCoherent,
    ShaderCallCoherent,
    NonPrivate,
    Volatile,
    Restrict,
    ReadOnly,
    WriteOnly,
    Inline,  ///< This and the next are hints on SkSL's functions.
    NoInline,
};

using Modifiers = EnumSet<Modifier>;

constexpr Modifiers interpolation_modifiers = {Modifier::Smooth, Modifier::Flat, Modifier::NoPerspective};
constexpr Modifiers auxiliary_modifiers = {Modifier::Centroid, Modifier::Sample, Modifier::Patch,
                                           Modifier::PerPrimitive, Modifier::PerVertex};
constexpr Modifiers scoped_coherence_modifiers = {Modifier::DeviceCoherent, Modifier::QueueFamilyCoherent,
                                                  Modifier::WorkgroupCoherent, Modifier::SubgroupCoherent,
                                                  Modifier::ShaderCallCoherent};
constexpr Modifiers coherence_modifiers = scoped_coherence_modifiers | Modifiers{Modifier::Coherent};
constexpr Modifiers memory_modifiers =
    coherence_modifiers |
    Modifiers{Modifier::NonPrivate, Modifier::Volatile, Modifier::Restrict, Modifier::ReadOnly, Modifier::WriteOnly};

enum class Packing : uint8_t { None, Shared, Packed, Std140, Std430, Scalar };
enum class MatrixOrder : uint8_t { None, ColumnMajor, RowMajor };

constexpr bool is_varying(Storage storage) {
    return storage == Storage::Input || storage == Storage::Output;
}

/// The `layout(...)` of a variable, a block or a member. In a checked unit, defaults are filled in: a block in memory
/// has its `packing`, and each of its members has its `matrix_order` and its final `offset`.
struct Layout {
    OptionalNumber location;
    OptionalNumber component;
    OptionalNumber index;
    OptionalNumber set;
    OptionalNumber binding;
    OptionalNumber offset;
    OptionalNumber align;
    OptionalNumber input_attachment_index;
    OptionalNumber constant_id;
    OptionalNumber stream;
    OptionalNumber xfb_buffer;
    OptionalNumber xfb_offset;
    OptionalNumber xfb_stride;
    Packing packing = Packing::None;
    MatrixOrder matrix_order = MatrixOrder::None;
    ImageFormat format = {};
    bool is_color = false;  ///< Of a uniform of an SkSL runtime effect.
};

struct Qualifiers {
    Storage storage = Storage::Local;
    Precision precision = Precision::None;  ///< As written, or else the scope's default for the type.
    BuiltinVariable builtin = {};
    Modifiers modifiers;
    Layout layout;
    const SpirvQualifiers* spirv = nullptr;

    constexpr bool has(Modifier modifier) const {
        return modifiers.has(modifier);
    }
};

/// The word that the source spells it with: "uniform", "mediump", "noperspective".
std::string_view spell(Storage storage);
std::string_view spell(Precision precision);
std::string_view spell(Modifier modifier);

}  // namespace sheen::front
