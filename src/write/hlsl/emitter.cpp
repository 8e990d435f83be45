#include "write/hlsl/emitter.h"

#include <algorithm>

#include "base/sort.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/expand_indices.h"
#include "passes/legalize/keep_sample_rate.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/split_variables.h"
#include "write/hlsl/reserved_words.h"
#include "write/text/common_names.h"
#include "write/text/expressions.h"
#include "write/text/literals.h"
#include "write/text/memory_qualifiers.h"
#include "write/text/statements.h"

namespace sheen::write::hlsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::Op;
using spirv::StorageClass;

constexpr text::Language hlsl_language = {
    .name = "HLSL",
    .grammar = {.choices = text::Choices::ScalarsAndVectors, .short_circuits = false},
    .is_keyword = is_keyword,
    .is_reserved = is_reserved,
    .float_suffix = "f",
    .constructs_splats = false,
    .written = {ScalarKind::Uint32},
};

constexpr text::ScalarKinds half_words = {ScalarKind::Int16, ScalarKind::Uint16, ScalarKind::Float16};

/// The inputs that are built-ins of SPIR-V's core. The interface must have been flattened.
class BuiltinInputs {
public:
    explicit BuiltinInputs(ir::Module& module) {
        for (const ValueId input : passes::globals_in(module, StorageClass::Input)) {
            const uint32_t number =
                passes::decoration_number(module, input, spirv::Decoration::BuiltIn).value_or(UINT32_MAX);
            if (number < std::size(variables_) && !variables_[number]) {
                variables_[number] = input;
            }
        }
    }

    /// None if the module lacks it.
    ValueId find(BuiltIn builtin) const {
        return variables_[static_cast<size_t>(builtin)];
    }

private:
    ValueId variables_[static_cast<size_t>(BuiltIn::InstanceIndex) + 1];
};

/// Whether any use of a vector's value may want its fourth component.
bool may_read_w(ir::Module& module, ValueId variable) {
    const std::span<bool> is_whole = module.arena.make_array<bool>(module.value_count());
    for (const passes::PointerUse& use : passes::find_pointer_uses(module, {&variable, 1})) {
        if (!use.steps.empty() &&
            (!module.is_constant(use.steps[0].value()) || module.scalar(use.steps[0].value()).bits == 3)) {
            return true;
        }
        is_whole[use.user.index()] = use.steps.empty();
    }
    for (uint32_t index = 0; index < is_whole.size(); ++index) {
        const ir::Instruction& user = module[ValueId(index)];
        const bool takes_parts = user.opcode == Op::VectorShuffle || user.opcode == Op::CompositeExtract;
        if (user.block &&
            std::ranges::any_of(user.operands,
                                [&](const ir::Operand& each) { return each.is_value() && is_whole[each.word]; }) &&
            (!takes_parts || std::ranges::count(user.operands, ir::literal(3)) != 0)) {
            return true;
        }
    }
    return false;
}

/// `SV_Position.w` is the reciprocal of `gl_FragCoord.w`.
void invert_w(ir::Module& module, ValueId input) {
    if (!input || !may_read_w(module, input)) {
        return;
    }
    const ValueId copy = passes::make_private(module, input);
    ir::Builder builder = passes::build_at_entry(module);
    builder.store(copy, builder.load(input));
    const ValueId place = builder.access(copy, builder.int_constant(3));
    const ValueId given = builder.load(place);
    builder.store(place, builder.emit(Op::FDiv, builder.type_of(given), {builder.float_constant(1.0F), given}));
}

/// The position of a sample in its pixel is the fraction of its position in the target.
void derive_sample_position(ir::Module& module) {
    const ValueId input = passes::find_builtin(module, StorageClass::Input, BuiltIn::SamplePosition).variable;
    if (!input) {
        return;
    }
    const ValueId position = passes::need_builtin(module, StorageClass::Input, BuiltIn::FragCoord,
                                                  module.types.numeric(ScalarKind::Float32, 4), "gl_FragCoord");
    passes::set_decoration(module, position, spirv::Decoration::Sample);
    const ValueId copy = passes::make_private(module, input);
    module.remove(input);
    ir::Builder builder = passes::build_at_entry(module);
    constexpr uint8_t plane[] = {0, 1};
    const ValueId place = builder.swizzle(builder.load(position), plane);
    builder.store(copy, builder.emit(spirv::GlslStd450::Fract, builder.type_of(place), {place}));
}

/// `SV_Position` is the pixel's centre unless it is interpolated at the sample, and has a register before these others.
void fit_position(ir::Module& module, const BuiltinInputs& builtins) {
    const ValueId input = builtins.find(BuiltIn::FragCoord);
    if (input && passes::runs_for_each_sample(module)) {
        passes::set_decoration(module, input, spirv::Decoration::Sample);
    }
    for (const BuiltIn later : {BuiltIn::ClipDistance, BuiltIn::CullDistance, BuiltIn::Layer, BuiltIn::ViewportIndex}) {
        if (builtins.find(later)) {
            passes::need_builtin(module, StorageClass::Input, BuiltIn::FragCoord,
                                 module.types.numeric(ScalarKind::Float32, 4), "gl_FragCoord");
        }
    }
}

/// Stages meet by registers, which are given in the order of declaration. So both declare the varyings with a location,
/// then the built-ins that can pass between stages, and then all others.
constexpr BuiltIn passed_builtins[] = {BuiltIn::Position,     BuiltIn::FragCoord, BuiltIn::ClipDistance,
                                       BuiltIn::CullDistance, BuiltIn::Layer,     BuiltIn::ViewportIndex,
                                       BuiltIn::PrimitiveId};

size_t place_in_signature(std::optional<BuiltIn> builtin) {
    return builtin ? 1 + static_cast<size_t>(std::ranges::find(passed_builtins, *builtin) - passed_builtins) : 0;
}

}  // namespace

bool has_scalar_texels(const ir::ImageType& image) {
    using enum spirv::ImageFormat;
    return image.is_storage && (image.format == R32f || image.format == R32i || image.format == R32ui);
}

Emitter::Emitter(const text::Job& job, const text::Options& own_options)
    : StageEmitter(job, hlsl_language, own_options) {
    if (options.shader_model == 0 || options.shader_model >= 62) {
        language.written |= half_words;
    } else {
        language.lacking = half_words;
        language.lacking_until = " before shader model 6.2";
    }
}

void Emitter::require_model(uint32_t model, std::string_view feature) {
    if (options.shader_model != 0 && options.shader_model < model) {
        refuse(diag::format_text(arena, "{} before shader model {}.{}", feature, model / 10, model % 10));
    }
}

void Emitter::prepare_early() {
    text::load_read_only_plainly(module);
    if (inventory.has_only_plain_inputs) {
        return;
    }
    derive_sample_position(module);
    const BuiltinInputs builtins(module);
    if (stage() == spirv::ExecutionModel::Fragment) {
        fit_position(module, builtins);
        invert_w(module, builtins.find(BuiltIn::FragCoord));
    }
    for (const BuiltIn builtin : {BuiltIn::SubgroupSize, BuiltIn::SubgroupLocalInvocationId}) {
        if (const ValueId variable = builtins.find(builtin)) {
            span = module.span(variable);
            require_model(60, "wave operations");
            names.bind(variable, builtin == BuiltIn::SubgroupSize ? "WaveGetLaneCount()" : "WaveGetLaneIndex()");
            module.remove(variable);
        }
    }
}

void Emitter::prepare_globals() {
    if (options.shader_model < 60) {
        passes::expand_indices(module, census, passes::Indices::OfStoredComponents);
    }
    ArenaVector<ValueId> blocks;
    for (const text::Resource& resource : resources) {
        const ir::Struct* block = module.types[passes::pointee_of(module, resource.variable)].structure;
        if (resource.kind == text::ResourceKind::UniformBuffer && block != nullptr &&
            passes::takes_packoffsets(module.types, *block)) {
            blocks.push_back(arena, resource.variable);
        }
    }
    const std::span<const std::span<ValueId>> variables = passes::split_variables(module, blocks.span());
    for (size_t index = 0; index < blocks.size(); ++index) {
        const ValueId block = blocks[index];
        const ir::Struct* structure = module.types[passes::pointee_of(module, block)].structure;
        passes::rename(module, block, structure->name);
        constant_buffers_.push_back(arena, {block, structure->members, variables[index]});
    }
}

void Emitter::spell_instructions() {
    const auto place = [](const Varying& each) {
        return std::tuple(place_in_signature(each.builtin), each.location.value_or(0), each.variable.index());
    };
    sort_by(outputs, place);
    sort_by(builtin_inputs, place);
    for (const ConstantBuffer& buffer : constant_buffers_) {
        for (const ValueId variable : buffer.variables) {
            name_global(variable, "member");
        }
    }
    spell_operations(*this);
}

void Emitter::name_constant(ValueId constant) {
    if (names[constant].empty()) {
        name_global(constant, "table");
        if (!module[constant].block) {
            named_constants_.push_back(arena, constant);
        }
    }
}

std::string_view Emitter::numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) {
    if (!half_words.has(scalar)) {
        return text::common_name(scalar, rows, columns).view();
    }
    // Without `-enable-16bit-types`, `half` would silently have 32 bits.
    const std::string_view integer = is_signed_integer(scalar) ? "int16_t" : "uint16_t";
    return text::sized_name(arena, is_float(scalar) ? "float16_t" : integer, rows, columns);
}

/// Without the dimensions of an array.
void Emitter::spell_type(TypeId id) {
    const ir::Type& type = module.types[id];
    if (type.count != 0 && !half_words.has(type.scalar)) {
        out << text::common_name(type.scalar, module.types, type);
    } else if (type.count != 0) {
        out << name_of_numeric(id);
    } else if (type.kind == TypeKind::Array) {
        spell_type(module.types.innermost_element(id));
    } else if (type.kind == TypeKind::Struct) {
        out << struct_name(id);
    } else if (type.kind == TypeKind::Void) {
        out << "void";
    } else {
        give_up("variables that hold a texture or a sampler");
    }
}

void Emitter::write_dimensions(TypeId type) {
    for (; module.types[type].kind == TypeKind::Array; type = module.types[type].element) {
        out << '[';
        if (const ValueId length = module.types[type].length) {
            out << module.scalar(length).bits;
        }
        out << ']';
    }
}

void Emitter::write_typed_name(TypeId type, std::string_view name) {
    spell_type(type);
    out << ' ' << name;
    write_dimensions(type);
}

void Emitter::spell_declaration(ValueId value, TypeId type, std::string_view name, ir::Flags flags) {
    span = module.span(value);
    if (flags.has(ir::Flag::Precise)) {
        out << "precise ";
    }
    write_typed_name(type, name);
}

/// Integers of 16 bits have no literals, and one of 32 bits would widen the operation that it is in.
void Emitter::spell_constant(ValueId constant) {
    const ir::Type& type = module.type_of(constant);
    if ((type.scalar != ScalarKind::Int16 && type.scalar != ScalarKind::Uint16) || type.kind != TypeKind::Scalar) {
        StageEmitter::spell_constant(constant);
        return;
    }
    const Scalar value = module[constant].opcode == ir::Native::Constant ? module.scalar(constant) : Scalar();
    out << numeric_name(type.scalar, 1, 1) << '(' << value.as_signed() << ')';
}

void Emitter::spell_splat(ValueId vector) {
    text::write_value(*this, module[vector].operands[0].value(), text::Precedence::Postfix);
    out << std::string_view(".xxxx").substr(0, 1U + module.type_of(vector).count);
}

void Emitter::spell_aggregate(TypeId /*type*/, ir::Operands parts) {
    write_list(parts, '{', '}');
}

/// Not every compiler casts zero to an array, so that is a list.
void Emitter::write_zero(TypeId type) {
    if (module.types[type].kind != TypeKind::Array) {
        out << "((";
        spell_type(type);
        out << ")0)";
        return;
    }
    for (uint32_t index = 0; index < passes::known_length(module, type).value_or(1) && !has_failed(); ++index) {
        out << (index == 0 ? "{" : ", ");
        write_zero(module.types[type].element);
    }
    out << '}';
}

void Emitter::write_float_bits(uint32_t bits) {
    out << "asfloat(";
    text::write_hexadecimal(out, bits);
    out << "u)";
}

void Emitter::write_parameter(ValueId parameter, std::string_view name) {
    names.bind(parameter, name);
    out << (text::declared_flags(module, *plan, parameter).has(ir::Flag::Precise) ? "precise " : "");
    if (is_passed_back(parameter)) {
        out << (module[parameter].flags.has(ir::Flag::Out) ? "out " : "inout ");
    }
    write_typed_name(passed_type(parameter), name);
}

void Emitter::write_carrier(const text::Carrier& carrier, bool is_of_entry) {
    if (!builtin_of(carrier.variable)) {
        out << input_type << ' ' << carrier.name;
    } else if (is_of_entry) {
        write_varying(read_varying(carrier.variable, carrier.name));
    } else {
        write_typed_name(passes::pointee_of(module, carrier.variable), carrier.name);
    }
}

/// An input keeps the registers of those after it, so it is there even if it is not used.
void Emitter::write_fragment_parameters() {
    out << '(';
    if (!inputs.empty()) {
        out << input_type << ' ' << input_name;
    }
    for (const Varying& input : builtin_inputs) {
        out << (inputs.empty() && &input == builtin_inputs.begin() ? "" : ",\n        ");
        write_varying(input);
    }
    out << ')';
}

void Emitter::write_signature(ir::FunctionId function) {
    const TypeId result = module[function].result;
    const std::string_view name = function_names[function.index()];
    if (function == entry() && stage() == spirv::ExecutionModel::GLCompute) {
        out << "[numthreads(";
        write_workgroup_size();
        out << ")]\n";
    } else if (function == entry() && has_mode(spirv::ExecutionMode::EarlyFragmentTests)) {
        out << "[earlydepthstencil]\n";
    }
    if (module.types[result].kind == TypeKind::Array) {
        const std::string_view alias = join(arena, {text::helper_prefix, name, "_result"});
        out << "typedef ";
        write_typed_name(result, alias);
        out << ";\n" << alias;
    } else if (function == entry() && !outputs.empty()) {
        out << output_type;
    } else {
        spell_type(result);
    }
    out << ' ' << name;
    if (function == entry() && stage() == spirv::ExecutionModel::Fragment) {
        write_fragment_parameters();
    } else {
        write_parameters(function);
    }
}

}  // namespace sheen::write::hlsl
