// The keywords of every version (GLSL 4.60, section 3.6).

#include "front/parse/keywords.h"

#include <algorithm>
#include <array>

#include "base/word_index.h"
#include "front/dialects/promoted.h"
#include "front/dialects/ray_gates.h"
#include "front/dialects/sized_types.h"
#include "front/parse/keyword_rows.h"
#include "front/tree/type_words.h"

namespace sheen::front {
namespace {

using namespace keyword_rows;

/// `meaning` holds in a vertex shader. In a fragment shader the word declares an input.
constexpr KeywordRow old_storage(Word name, Storage meaning, StageSet stages) {
    KeywordRow row = storage(name, meaning, always.in(stages).removed_in(420, 300)).reserved_since(110, 100);
    row.is_old_storage = true;
    return row;
}

constexpr KeywordRow precision(Word name, Precision meaning) {
    return {.name = name,
            .keyword = Keyword::Precision,
            .gate = since(130, 100),
            .reserved_in_desktop = 120,
            .precision = meaning};
}

constexpr KeywordRow reserved(Word name, uint16_t desktop = 110, uint16_t es = 100) {
    return plain(name, Keyword::Reserved, since(desktop, es));
}

/// A word that later versions gave back to the user.
constexpr KeywordRow once_reserved(Word name, Gate versions) {
    return plain(name, Keyword::Reserved, versions.under(gl_rules));
}

constexpr Gate scoped_memory_gate = with(Extension::KHR_memory_scope_semantics);
constexpr Gate memory_gate = promoted::images.or_with(Extension::ARB_shader_storage_buffer_object);

constexpr Gate spirv_gate = with(Extension::EXT_spirv_intrinsics);

constexpr KeywordRow single_words[] = {
    plain("break", Keyword::Break),
    plain("case", Keyword::Case, since(130, 300)),
    plain("continue", Keyword::Continue),
    plain("default", Keyword::Default, since(130, 300)).reserved_since(110, 100),
    plain("demote", Keyword::Demote, with(Extension::EXT_demote_to_helper_invocation)),
    plain("discard", Keyword::Discard),
    plain("do", Keyword::Do),
    plain("else", Keyword::Else),
    plain("false", Keyword::False),
    plain("for", Keyword::For),
    plain("if", Keyword::If),
    plain("layout", Keyword::Layout, since(140, 300)),
    plain("precision", Keyword::DefaultPrecision, since(130, 100)).reserved_since(120, never),
    plain("return", Keyword::Return),
    plain("struct", Keyword::Struct),
    plain("subroutine", Keyword::Subroutine, promoted::subroutines).reserved_since(400, 300),
    plain("switch", Keyword::Switch, since(130, 300)).reserved_since(110, 100),
    plain("terminateInvocation", Keyword::TerminateInvocation, with(Extension::EXT_terminate_invocation)),
    plain("true", Keyword::True),
    plain("while", Keyword::While),

    storage("in", Storage::Input),
    storage("out", Storage::Output),
    storage("inout", Storage::InOutParameter),
    storage("uniform", Storage::Uniform),
    storage("buffer", Storage::Buffer, promoted::storage_buffers),
    storage("shared", Storage::Shared, promoted::compute),
    storage("taskPayloadSharedEXT", Storage::TaskPayload, with(Extension::EXT_mesh_shader)),
    old_storage("attribute", Storage::Input, {ShaderStage::Vertex}),
    old_storage("varying", Storage::Output, {ShaderStage::Vertex, ShaderStage::Fragment}),

    modifier("const", Modifier::Const),
    modifier("nonuniformEXT", Modifier::NonUniform, with(Extension::EXT_nonuniform_qualifier)),
    modifier("invariant", Modifier::Invariant, since(120, 100)),
    modifier("precise", Modifier::Precise, promoted::gpu_shader5).reserved_since(never, 310),
    modifier("pervertexEXT", Modifier::PerVertex, with(Extension::EXT_fragment_shader_barycentric)),
    modifier("smooth", Modifier::Smooth, since(130, 300)),
    modifier("flat", Modifier::Flat, since(130, 300)).reserved_since(never, 100),
    modifier("noperspective", Modifier::NoPerspective,
             since(130, never).or_with(Extension::NV_shader_noperspective_interpolation))
        .reserved_since(never, 300),
    modifier("perprimitiveEXT", Modifier::PerPrimitive, with(Extension::EXT_mesh_shader)),
    modifier("centroid", Modifier::Centroid, since(120, 300)),
    modifier("sample", Modifier::Sample, promoted::sample_interpolation).reserved_since(never, 300),
    modifier("patch", Modifier::Patch, promoted::tessellation).reserved_since(never, 300),
    modifier("coherent", Modifier::Coherent, memory_gate).reserved_since(never, 300),
    modifier("devicecoherent", Modifier::DeviceCoherent, scoped_memory_gate),
    modifier("queuefamilycoherent", Modifier::QueueFamilyCoherent, scoped_memory_gate),
    modifier("workgroupcoherent", Modifier::WorkgroupCoherent, scoped_memory_gate),
    modifier("subgroupcoherent", Modifier::SubgroupCoherent, scoped_memory_gate),
    modifier("nonprivate", Modifier::NonPrivate, scoped_memory_gate),
    modifier("shadercallcoherent", Modifier::ShaderCallCoherent, with(Extension::EXT_ray_tracing)),
    modifier("volatile", Modifier::Volatile, memory_gate).reserved_since(110, 100),
    modifier("restrict", Modifier::Restrict, memory_gate).reserved_since(never, 300),
    modifier("readonly", Modifier::ReadOnly, memory_gate).reserved_since(never, 300),
    modifier("writeonly", Modifier::WriteOnly, memory_gate).reserved_since(never, 300),

    plain("debugPrintfEXT", Keyword::DebugPrintf, with(Extension::EXT_debug_printf)),
    plain("spirv_by_reference", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_decorate", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_decorate_id", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_decorate_string", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_execution_mode", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_execution_mode_id", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_instruction", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_literal", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_storage_class", Keyword::SpirvQualifier, spirv_gate),
    plain("spirv_type", Keyword::SpirvType, spirv_gate),

    precision("lowp", Precision::Low),
    precision("mediump", Precision::Medium),
    precision("highp", Precision::High),

    type("void", {TypeKind::Void}, always),
    type("samplerExternalOES",
         {.kind = TypeKind::CombinedSampler, .scalar = ScalarKind::Float32, .image = {Dimension::External}},
         promoted::external_textures),
    type("atomic_uint", {TypeKind::AtomicCounter}, promoted::atomic_counters).reserved_since(never, 300),

    type("accelerationStructureEXT", {TypeKind::AccelerationStructure}, either_ray_gate),
    type("rayQueryEXT", {TypeKind::RayQuery}, ray_query_gate),
    storage("rayPayloadEXT", Storage::RayPayload, ray_tracing_gate),
    storage("rayPayloadInEXT", Storage::IncomingRayPayload, ray_tracing_gate),
    storage("callableDataEXT", Storage::CallableData, ray_tracing_gate),
    storage("callableDataInEXT", Storage::IncomingCallableData, ray_tracing_gate),
    storage("hitAttributeEXT", Storage::HitAttribute, ray_tracing_gate),
    plain("ignoreIntersectionEXT", Keyword::IgnoreIntersection, ray_tracing_gate),
    plain("terminateRayEXT", Keyword::TerminateRay, ray_tracing_gate),

    type("coopmat", {TypeKind::CooperativeMatrix}, with(Extension::KHR_cooperative_matrix).under({Rules::Vulkan})),
    type("tensorLayoutNV", {TypeKind::TensorLayout}, with(Extension::NV_cooperative_matrix2).under({Rules::Vulkan})),
    type("tensorViewNV", {TypeKind::TensorView}, with(Extension::NV_cooperative_matrix2).under({Rules::Vulkan})),

    reserved("active", 130, 300),
    reserved("asm"),
    reserved("cast"),
    reserved("class"),
    reserved("common", 130, 300),
    reserved("enum"),
    reserved("extern"),
    reserved("external"),
    reserved("filter", 130, 300),
    reserved("fixed"),
    reserved("fvec2"),
    reserved("fvec3"),
    reserved("fvec4"),
    reserved("goto"),
    reserved("half"),
    reserved("hvec2"),
    reserved("hvec3"),
    reserved("hvec4"),
    reserved("inline"),
    reserved("input"),
    reserved("interface"),
    reserved("long"),
    reserved("namespace"),
    reserved("noinline"),
    reserved("output"),
    reserved("partition", 130, 300),
    reserved("public"),
    reserved("resource", 420, 300),
    reserved("sampler3DRect"),
    reserved("short"),
    reserved("sizeof"),
    reserved("static"),
    reserved("superp", 130, 100),
    reserved("template"),
    reserved("this"),
    reserved("typedef"),
    reserved("union"),
    reserved("unsigned"),
    reserved("using"),
    once_reserved("image1DShadow", since(130, 300).removed_in(420, 310)),
    once_reserved("image2DShadow", since(130, 300).removed_in(420, 310)),
    once_reserved("image1DArrayShadow", since(130, 300).removed_in(420, 310)),
    once_reserved("image2DArrayShadow", since(130, 300).removed_in(420, 310)),
    once_reserved("packed", always.removed_in(440, 300)),
    once_reserved("row_major", since(130, never).removed_in(440, never)),
};

/// A scalar type, its vectors and, for floats, its matrices.
struct NumericFamily {
    ScalarKind scalar;
    Gate gate;
    Gate sized_matrix_gate = gate;  ///< Of the names with two sizes, such as `mat2x3`.
    uint16_t reserved_in_es = never;
    Gate matrix_gate = gate;
    ScalarWords words = words_of(scalar);
};

constexpr NumericFamily sized_family(ScalarKind scalar) {
    const Gate matrices = arithmetic_gate(scalar);
    return {.scalar = scalar, .gate = storage_gate(scalar), .sized_matrix_gate = matrices, .matrix_gate = matrices};
}

/// Other names for types of the core language.
constexpr NumericFamily alias_family(ScalarKind scalar, ScalarWords words, Extension extension) {
    return {.scalar = scalar, .gate = with(extension), .words = words};
}

constexpr NumericFamily numeric_families[] = {
    {ScalarKind::Bool, always},
    {ScalarKind::Int32, always},
    {ScalarKind::Uint32, since(130, 300)},
    {ScalarKind::Float32, always, since(120, 300)},
    {ScalarKind::Float64, promoted::doubles, promoted::doubles, 310},
    sized_family(ScalarKind::Int8),
    sized_family(ScalarKind::Uint8),
    sized_family(ScalarKind::Int16),
    sized_family(ScalarKind::Uint16),
    sized_family(ScalarKind::Int64),
    sized_family(ScalarKind::Uint64),
    sized_family(ScalarKind::Float16),
    sized_family(ScalarKind::BFloat16),
    alias_family(ScalarKind::Int32, {"int32_t", "i32"}, Extension::EXT_shader_explicit_arithmetic_types_int32),
    alias_family(ScalarKind::Uint32, {"uint32_t", "u32"}, Extension::EXT_shader_explicit_arithmetic_types_int32),
    alias_family(ScalarKind::Float32, {"float32_t", "f32"}, Extension::EXT_shader_explicit_arithmetic_types_float32),
    alias_family(ScalarKind::Float64, {"float64_t", "f64"}, Extension::EXT_shader_explicit_arithmetic_types_float64),
};

/// The opaque types of one shape, with float, int and uint texels.
struct ImageFamily {
    ImageShape shape;
    Gate sampler_gate;
    Gate shadow_gate;
    Gate image_gate;
    uint16_t image_reserved_in_desktop = 130;
    uint16_t image_reserved_in_es = 300;
    uint16_t sampler_reserved_in_es = 300;

    /// Integer texels are younger than the oldest samplers, and than the extensions that bring those.
    constexpr Gate sampler_gate_for(ScalarKind texel) const {
        const bool is_old = sampler_gate.desktop_version <= 140 && shape.dimension != Dimension::Buffer;
        if (texel == ScalarKind::Float32 || !is_old) {
            return sampler_gate;
        }
        return since(std::max<uint16_t>(sampler_gate.desktop_version, 130),
                     std::max<uint16_t>(sampler_gate.es_version, 300));
    }
};

constexpr Gate absent = since(never, never);

constexpr Gate images_from(uint16_t es) {
    return since(420, es).or_with(Extension::ARB_shader_image_load_store);
}

constexpr Gate array_samplers_from(uint16_t es) {
    return since(130, es).or_with(Extension::EXT_texture_array);
}

constexpr Gate cube_array_images =
    promoted::or_twins(images_from(320), Extension::EXT_texture_cube_map_array, Extension::OES_texture_cube_map_array);

constexpr ImageFamily image_families[] = {
    {{Dimension::D1}, since(110, never), since(110, never), images_from(never)},
    {{Dimension::D1, true}, array_samplers_from(never), array_samplers_from(never), images_from(never)},
    {{Dimension::D2}, always, since(110, 300).or_with(Extension::EXT_shadow_samplers), images_from(310)},
    {{Dimension::D2, true}, array_samplers_from(300), array_samplers_from(300), images_from(310)},
    {{Dimension::D2, false, true}, promoted::multisample_textures, absent, images_from(never), never, 310},
    {{Dimension::D2, true, true}, promoted::multisample_arrays, absent, images_from(never), never, 310},
    {{Dimension::D3}, since(110, 300).or_with(Extension::OES_texture_3D), absent, images_from(310)},
    {{Dimension::Cube}, always, since(130, 300), images_from(310)},
    {{Dimension::Cube, true}, promoted::cube_arrays, promoted::cube_arrays, cube_array_images, never, 310, 310},
    {{Dimension::Rect}, promoted::rectangle_textures, promoted::rectangle_textures, images_from(never), never, 310},
    {{Dimension::Buffer},
     promoted::or_texture_buffer(since(140, 320)),
     absent,
     promoted::or_texture_buffer(images_from(320))},
};

/// Words that were reserved before the rest of their family.
struct Reservation {
    Word name;
    uint16_t desktop;
    uint16_t es;
};

constexpr Reservation early_reservations[] = {
    {"double", 110, 100},
    {"dvec2", 110, 100},
    {"dvec3", 110, 100},
    {"dvec4", 110, 100},
    {"sampler1D", never, 100},
    {"sampler1DShadow", never, 100},
    {"sampler2DShadow", never, 100},
    {"sampler3D", never, 100},
    {"sampler2DRect", 110, 100},
    {"sampler2DRectShadow", 110, 100},
    {"samplerBuffer", 130, 300},
};

constexpr Gate vulkan_gate = always.under({Rules::Vulkan});
constexpr ScalarKind texel_kinds[] = {ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32};

/// Spells out the families, while the C++ compiler runs.
struct TableBuilder {
    std::array<KeywordRow, 640> rows = {};
    size_t count = 0;

    constexpr void add(const KeywordRow& row) {
        rows[count] = row;
        for (const Reservation& early : early_reservations) {
            if (row.keyword == Keyword::Type && row.name.view() == early.name.view()) {
                rows[count] = row.reserved_since(early.desktop, early.es);
            }
        }
        ++count;
    }

    constexpr void add_numeric(const NumericFamily& family, uint8_t row_count, uint8_t columns, bool both_sizes) {
        const Word name(numeric_word(family.words, row_count, columns, both_sizes).view());
        const TypeDescription meaning = {TypeKind::Scalar, family.scalar, row_count, columns};
        const Gate matrix_gate = both_sizes ? family.sized_matrix_gate : family.matrix_gate;
        const Gate gate = columns > 1 ? matrix_gate : family.gate;
        add(type(name, meaning, gate).reserved_since(never, family.reserved_in_es));
    }

    constexpr void add_family(const NumericFamily& family) {
        for (uint8_t size = 1; size <= 4; ++size) {
            add_numeric(family, size, 1, false);
        }
        const bool has_matrices = is_float(family.scalar) && family.scalar != ScalarKind::BFloat16;
        for (uint8_t size = 2; size <= 4 && has_matrices; ++size) {
            add_numeric(family, size, size, false);
            for (uint8_t columns = 2; columns <= 4; ++columns) {
                add_numeric(family, size, columns, true);
            }
        }
    }

    constexpr void add_opaque(TypeKind kind, ScalarKind texel, ImageShape shape, Gate gate, uint16_t reserved_in_es,
                              uint16_t reserved_in_desktop = never) {
        const Word name(opaque_word(kind, texel, shape).view());
        add(type(name, {.kind = kind, .scalar = texel, .image = shape}, gate)
                .reserved_since(reserved_in_desktop, reserved_in_es));
    }

    constexpr void add_family(const ImageFamily& family) {
        for (const ScalarKind texel : texel_kinds) {
            add_opaque(TypeKind::CombinedSampler, texel, family.shape, family.sampler_gate_for(texel),
                       family.sampler_reserved_in_es);
            add_opaque(TypeKind::Texture, texel, family.shape, family.sampler_gate.under({Rules::Vulkan}), never);
            add_opaque(TypeKind::Image, texel, family.shape, family.image_gate, family.image_reserved_in_es,
                       family.image_reserved_in_desktop);
        }
        for (const ScalarKind texel : {ScalarKind::Int64, ScalarKind::Uint64}) {
            add_opaque(TypeKind::Image, texel, family.shape, with(Extension::EXT_shader_image_int64), never);
        }
        if (family.shadow_gate.desktop_version != never) {
            ImageShape shadow = family.shape;
            shadow.is_shadow = true;
            add_opaque(TypeKind::CombinedSampler, ScalarKind::Float32, shadow, family.shadow_gate,
                       family.sampler_reserved_in_es);
        }
    }

    constexpr void add_vulkan_types() {
        for (const bool flag : {false, true}) {
            add_opaque(TypeKind::Sampler, ScalarKind::Float32, {.is_shadow = flag}, vulkan_gate, never);
            for (const ScalarKind texel : texel_kinds) {
                add_opaque(TypeKind::SubpassInput, texel, {.is_multisampled = flag}, vulkan_gate, never);
            }
        }
    }
};

constexpr TableBuilder built_table = [] {
    TableBuilder builder;
    for (const KeywordRow& row : single_words) {
        builder.add(row);
    }
    for (const NumericFamily& family : numeric_families) {
        builder.add_family(family);
    }
    for (const ImageFamily& family : image_families) {
        builder.add_family(family);
    }
    builder.add_vulkan_types();
    return builder;
}();

constexpr auto keywords = used_rows<built_table>();
constexpr WordIndex<keywords.size()> keyword_index(keywords);

}  // namespace

const Type* TypeDescription::type() const {
    return kind == TypeKind::Scalar ? numeric_type(scalar, rows, columns, flavor)
                                    : non_numeric_type(kind, scalar, image);
}

bool extension_brings_layout(const Language& language) {
    using enum Extension;
    static constexpr Extension extensions[] = {
        ARB_compute_shader,
        ARB_conservative_depth,
        ARB_explicit_attrib_location,
        ARB_explicit_uniform_location,
        ARB_fragment_coord_conventions,
        ARB_post_depth_coverage,
        ARB_separate_shader_objects,
        ARB_shader_image_load_store,
        ARB_shader_storage_buffer_object,
        ARB_shading_language_420pack,
        ARB_uniform_buffer_object,
        OVR_multiview,
    };
    return std::ranges::any_of(extensions, [&](Extension extension) { return language.enabled.has(extension); });
}

const KeywordRow* find_keyword(const Language& language, std::string_view word, uint32_t hash) {
    return language.is_sksl() ? find_sksl_keyword(word, hash) : keyword_index.find(keywords, word, hash);
}

std::span<const KeywordRow> all_keywords(const Language& language) {
    return language.is_sksl() ? sksl_keywords() : keywords;
}

}  // namespace sheen::front
