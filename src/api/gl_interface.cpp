#include "api/gl_interface.h"

#include "api/gl_enums.h"
#include "api/output_names.h"
#include "api/public_values.h"
#include "api/targets.h"
#include "front/interface/block_layout.h"
#include "front/interface/instances.h"
#include "passes/legalize/gather_uniforms.h"

namespace sheen::api {
namespace {

using front::Modifier;
using front::Packing;
using front::Qualifiers;
using front::Storage;
using reflection::GlBlock;
using reflection::GlInterface;
using reflection::GlVariable;

constexpr diag::Error too_many_fields{"gl-interface-too-large",
                                      "with '{}', the interface has more than {} fields, which is too many to list"};

/// Structs of structs multiply, so a short source could ask for any amount of memory.
constexpr uint32_t most_fields = 1U << 17U;

// The two enumerations convert by a cast.
static_assert(static_cast<int>(reflection::GlBlockLayout::Scalar) == static_cast<int>(Packing::Scalar));

bool fixes_offsets(Packing packing) {
    return packing >= Packing::Std140;
}

reflection::ShaderStage to_stage_flag(ShaderStage stage) {
    static_assert(static_cast<uint32_t>(reflection::ShaderStage::Mesh) == 1U << static_cast<int>(ShaderStage::Mesh));
    return stage <= ShaderStage::Mesh ? static_cast<reflection::ShaderStage>(1U << static_cast<uint32_t>(stage))
                                      : reflection::ShaderStage::None;
}

reflection::GlBlockKind to_block_kind(Storage storage) {
    switch (storage) {
        case Storage::Buffer:
            return reflection::GlBlockKind::Buffer;
        case Storage::Input:
            return reflection::GlBlockKind::Input;
        case Storage::Output:
            return reflection::GlBlockKind::Output;
        default:
            return reflection::GlBlockKind::Uniform;
    }
}

/// What the fields of a struct take over from the variable or the block's member that holds it.
struct Holder {
    front::Modifiers modifiers;
    Packing packing = Packing::None;
    front::MatrixOrder order = front::MatrixOrder::None;
    bool is_used = false;
};

void set_modifiers(GlVariable& described, front::Modifiers modifiers) {
    described.is_invariant = modifiers.has(Modifier::Invariant);
    described.is_patch = modifiers.has(Modifier::Patch);
    if (modifiers.has(Modifier::Flat)) {
        described.interpolation = reflection::Interpolation::Flat;
    } else if (modifiers.has(Modifier::NoPerspective)) {
        described.interpolation = reflection::Interpolation::NoPerspective;
    }
    if (modifiers.has(Modifier::Centroid)) {
        described.sampling = reflection::Sampling::Centroid;
    } else if (modifiers.has(Modifier::Sample)) {
        described.sampling = reflection::Sampling::Sample;
    }
}

class Describer {
public:
    Describer(Arena& scratch, Arena& storage, const front::Unit& unit, const CompileOptions& options)
        : scratch_(scratch),
          storage_(storage),
          unit_(unit),
          names_(scratch, unit, to_glsl_target(options.target)),
          is_for_vulkan_(is_for_vulkan(options)),
          layouts_(scratch) {}

    void add(const front::Variable& variable);
    void finish(GlInterface& described) const;

    bool is_too_large() const {
        return field_count_ > most_fields;
    }

private:
    ArenaVector<GlVariable>& list_for(const front::Variable& variable);
    GlBlock describe_block(const front::Variable& variable, const front::Struct& block);
    GlVariable describe_member(const front::Variable& instance, const front::Member& member);
    GlVariable describe_declaration(std::string_view name, const front::Type* type, const Qualifiers& qualifiers,
                                    Holder holder);
    GlVariable describe(std::string_view name, const front::Type* type, front::Precision precision,
                        const Holder& holder);
    std::span<const GlVariable> describe_fields(const front::Struct& structure, const Holder& holder);
    bool name_split_fields(GlVariable& described, const front::Type* type, std::string_view path) const;
    void set_strides(GlVariable& described, const front::Type* type, const Holder& holder);
    uint32_t precision_of(const front::Type* element, front::Precision precision) const;
    std::span<const uint32_t> array_sizes(const front::Type* type) const;
    std::string_view keep_if_other(std::string_view written, std::string_view name) const;
    std::string_view keep(std::string_view text) const;

    Arena& scratch_;
    Arena& storage_;
    const front::Unit& unit_;
    OutputNames names_;
    bool is_for_vulkan_;
    front::BlockLayouts layouts_;
    uint64_t field_count_ = 0;
    ArenaVector<GlVariable> inputs_;
    ArenaVector<GlVariable> outputs_;
    ArenaVector<GlVariable> uniforms_;
    ArenaVector<GlVariable> subroutine_uniforms_;
    ArenaVector<GlBlock> blocks_;
};

std::string_view Describer::keep(std::string_view text) const {
    return copy_with_zero(storage_, text);
}

std::string_view Describer::keep_if_other(std::string_view written, std::string_view name) const {
    return keep(written == name ? "" : written);
}

std::span<const uint32_t> Describer::array_sizes(const front::Type* type) const {
    ArenaVector<uint32_t> sizes;
    for (; type->is_array(); type = type->element) {
        sizes.push_back(storage_, type->length->kind == front::LengthKind::Runtime ? 0 : type->length->value);
    }
    return sizes.span();
}

uint32_t Describer::precision_of(const front::Type* element, front::Precision precision) const {
    const bool is_bool = element->has_components() && element->scalar == ScalarKind::Bool;
    if (!unit_.language.is_es() || precision == front::Precision::None || element->is_struct() || is_bool) {
        return 0;
    }
    const bool is_real = element->kind != front::TypeKind::AtomicCounter && is_float(element->scalar);
    return find_gl_enum(diag::format_text(scratch_, "{} {}", front::spell(precision), is_real ? "float" : "int"));
}

void Describer::set_strides(GlVariable& described, const front::Type* type, const Holder& holder) {
    const bool is_matrix = front::innermost_element(type)->is_matrix();
    described.is_row_major = is_matrix && holder.order == front::MatrixOrder::RowMajor;
    if (!fixes_offsets(holder.packing)) {
        return;
    }
    if (is_matrix) {
        described.matrix_stride = front::BlockLayouts::matrix_stride(type, holder.packing, holder.order);
    }
    for (; type->is_array(); type = type->element) {
        described.array_stride = layouts_.array_stride(type, holder.packing, holder.order);
    }
}

std::span<const GlVariable> Describer::describe_fields(const front::Struct& structure, const Holder& holder) {
    field_count_ += structure.members.size();
    if (is_too_large()) {
        return {};
    }
    const std::span<GlVariable> fields = storage_.make_array<GlVariable>(structure.members.size());
    for (size_t index = 0; index < fields.size(); ++index) {
        const front::Member& member = structure.members[index];
        fields[index] = describe(member.name.text, member.type, member.qualifiers.precision, holder);
        fields[index].output_name = keep_if_other(names_.of_member(member.name.text), member.name.text);
        if (fixes_offsets(holder.packing)) {
            fields[index].offset = layouts_.member_offsets(structure, holder.packing, holder.order)[index];
        }
    }
    return fields;
}

GlVariable Describer::describe(std::string_view name, const front::Type* type, front::Precision precision,
                               const Holder& holder) {
    const front::Type* element = front::innermost_element(type);
    GlVariable described;
    described.name = keep(name);
    described.precision = precision_of(element, precision);
    described.array_sizes = array_sizes(type);
    described.is_statically_used = holder.is_used;
    set_modifiers(described, holder.modifiers);
    set_strides(described, type, holder);
    if (element->is_struct()) {
        described.struct_name = keep(element->structure->name.text);
        described.fields = describe_fields(*element->structure, holder);
    } else {
        described.type = find_gl_enum(front::spell(scratch_, element));
    }
    return described;
}

GlVariable Describer::describe_declaration(std::string_view name, const front::Type* type, const Qualifiers& qualifiers,
                                           Holder holder) {
    const front::Layout& layout = qualifiers.layout;
    holder.modifiers |= qualifiers.modifiers;
    holder.order = layout.matrix_order;
    if (unit_.language.invariant_all && qualifiers.storage == Storage::Output) {
        holder.modifiers.add(Modifier::Invariant);
    }
    GlVariable described = describe(source_name(unit_.language.stage, name), type, qualifiers.precision, holder);
    if (!name.starts_with("gl_")) {
        described.location = to_optional(layout.location);
        described.component = layout.component.value_or(0);
        described.index = layout.index.value_or(0);
    }
    if (front::innermost_element(type)->kind == front::TypeKind::AtomicCounter) {
        described.offset = to_optional(layout.offset);
        described.array_stride = type->is_array() ? sizeof(uint32_t) : 0;
    } else if (fixes_offsets(holder.packing)) {
        described.offset = to_optional(layout.offset);
    }
    return described;
}

GlVariable Describer::describe_member(const front::Variable& instance, const front::Member& member) {
    const Holder holder = {.modifiers = instance.qualifiers.modifiers,
                           .packing = instance.qualifiers.layout.packing,
                           .is_used = member.is_used};
    const std::string_view name = member.name.text;
    GlVariable described = describe_declaration(name, member.type, member.qualifiers, holder);
    if (!name.starts_with("gl_")) {
        described.output_name = keep_if_other(instance.name.id ? names_.of_member(name) : names_.of_global(name), name);
    }
    return described;
}

GlBlock Describer::describe_block(const front::Variable& variable, const front::Struct& block) {
    const front::Layout& layout = variable.qualifiers.layout;
    const bool is_builtin = block.name.text.starts_with("gl_");
    ArenaVector<GlVariable> fields;
    for (const front::Member& member : block.members) {
        if (member.is_used || !is_builtin) {
            fields.push_back(storage_, describe_member(variable, member));
        }
    }
    GlBlock described = {
        .name = keep(block.name.text),
        .output_name = is_builtin ? "" : keep_if_other(names_.of_global(block.name.text), block.name.text),
        .instance_name = keep(variable.name.text),
        .kind = to_block_kind(variable.qualifiers.storage),
        .layout = static_cast<reflection::GlBlockLayout>(layout.packing),
        .array_sizes = array_sizes(variable.type),
        .fields = fields.span(),
        .is_statically_used = variable.is_read || variable.is_written,
        .location = to_optional(layout.location),
        .binding = to_optional(layout.binding),
    };
    if (fixes_offsets(layout.packing)) {
        const front::Type* element = front::innermost_element(variable.type);
        described.size = static_cast<uint32_t>(layouts_.extent(element, layout.packing, layout.matrix_order).size);
    }
    return described;
}

/// For Vulkan, each sampler in a struct becomes a variable that is named by its path. Returns whether anything is left.
bool Describer::name_split_fields(GlVariable& described, const front::Type* type, std::string_view path) const {
    const front::Type* element = front::innermost_element(type);
    if (!front::contents_of(element).has(front::Content::Opaque)) {
        return true;
    }
    if (element->is_opaque()) {
        described.output_name = keep_if_other(path, described.name);
        return false;
    }
    const std::span<GlVariable> fields = storage_.copy(described.fields);
    described.fields = fields;
    bool has_data = false;
    for (size_t index = 0; index < fields.size(); ++index) {
        const std::string_view longer = diag::format_text(scratch_, "{}.{}", path, fields[index].name);
        has_data |= name_split_fields(fields[index], element->structure->members[index].type, longer);
    }
    return has_data;
}

ArenaVector<GlVariable>& Describer::list_for(const front::Variable& variable) {
    if (variable.qualifiers.storage == Storage::Uniform) {
        return variable.is_subroutine ? subroutine_uniforms_ : uniforms_;
    }
    return variable.qualifiers.storage == Storage::Input ? inputs_ : outputs_;
}

void Describer::add(const front::Variable& variable) {
    constexpr EnumSet<Storage> listed = {Storage::Input, Storage::Output, Storage::Uniform, Storage::Buffer};
    const bool is_used = variable.is_read || variable.is_written;
    const bool is_builtin = front::display_name(variable).text.starts_with("gl_");
    if (!listed.has(variable.qualifiers.storage) || (is_builtin && !is_used)) {
        return;
    }
    const front::Struct* block = front::block_of(variable);
    if (block == nullptr) {
        GlVariable described =
            describe_declaration(variable.name.text, variable.type, variable.qualifiers, {.is_used = is_used});
        described.output_name = keep_if_other(names_.of_variable(variable), described.name);
        described.binding = to_optional(variable.qualifiers.layout.binding);
        described.type = variable.is_subroutine ? 0 : described.type;
        if (is_for_vulkan_ && variable.qualifiers.storage == Storage::Uniform &&
            name_split_fields(described, variable.type, described.name)) {
            described.output_name =
                keep(diag::format_text(scratch_, "{}.{}", passes::gathered_block_name, described.name));
        }
        list_for(variable).push_back(storage_, described);
    } else if (is_builtin && !variable.name.id) {
        // OpenGL lists `gl_Position` and its kin by themselves.
        for (const GlVariable& field : describe_block(variable, *block).fields) {
            list_for(variable).push_back(storage_, field);
        }
    } else {
        blocks_.push_back(storage_, describe_block(variable, *block));
    }
}

void Describer::finish(GlInterface& described) const {
    const ShaderStage stage = unit_.language.stage;
    described.stage = to_stage_flag(stage);
    (stage == ShaderStage::Vertex ? described.attributes : described.input_varyings) = inputs_.span();
    (stage == ShaderStage::Fragment ? described.outputs : described.output_varyings) = outputs_.span();
    described.uniforms = uniforms_.span();
    described.subroutine_uniforms = subroutine_uniforms_.span();
    described.blocks = blocks_.span();
}

}  // namespace

GlInterface describe_gl_interface(Arena& scratch, diag::Diagnostics& diagnostics, const front::Unit& unit,
                                  const CompileOptions& options) {
    const auto storage = std::make_shared<Arena>();
    Describer describer(scratch, *storage, unit, options);
    for (const front::Variable* variable : unit.globals) {
        describer.add(*variable);
        if (describer.is_too_large()) {
            const front::Identifier& name = front::display_name(*variable);
            diagnostics.report(too_many_fields, name.span, name.text, most_fields);
            return {};
        }
    }
    GlInterface described = {.storage = storage};
    describer.finish(described);
    return described;
}

}  // namespace sheen::api
