#include "write/sksl/emitter.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "passes/analysis/uses.h"
#include "passes/legalize/array_values.h"
#include "passes/legalize/bind_resource_parameters.h"
#include "passes/legalize/combine_samplers.h"
#include "passes/legalize/count_loops.h"
#include "passes/legalize/emulate_functions.h"
#include "passes/legalize/erase_layouts.h"
#include "passes/legalize/expand_components.h"
#include "passes/legalize/expand_indices.h"
#include "passes/legalize/expand_inserts.h"
#include "passes/legalize/expand_operators.h"
#include "passes/legalize/expand_pairs.h"
#include "passes/legalize/expand_unsigned.h"
#include "passes/legalize/fix_constants.h"
#include "passes/legalize/flatten_interface.h"
#include "passes/legalize/flatten_jumps.h"
#include "passes/legalize/loosen_blocks.h"
#include "passes/legalize/match_signs.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/remove_unused_values.h"
#include "passes/legalize/replace_switches.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/spill_block_values.h"
#include "passes/legalize/split_array_copies.h"
#include "passes/legalize/split_else_chains.h"
#include "write/sksl/reserved_words.h"
#include "write/sksl/temporaries.h"
#include "write/text/literals.h"
#include "write/text/tidy.h"

namespace sheen::write::sksl {
namespace {

using Glsl = spirv::GlslStd450;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using passes::Emulation;
using spirv::Decoration;
using spirv::Op;
using spirv::StorageClass;

constexpr text::Language sksl_language = {
    .name = "a runtime effect",
    // Skia's parser stops at 50 levels, in which the statements count too.
    .grammar = {.choices = text::Choices::NoAggregates,
                .is_like_glsl = true,
                .counts_loops = true,
                .deepest_expression = 16},
    .is_keyword = is_keyword,
    .is_reserved = is_reserved,
    .written = {ScalarKind::Uint32},
    .lacking = text::ScalarKinds::all(),
};

constexpr passes::Emulations emulated_groups = {Emulation::Rounding,         Emulation::Hyperbolic,
                                                Emulation::Classification,   Emulation::Fma,
                                                Emulation::NanAwareExtremes, Emulation::Hints};
constexpr ir::Opcode emulated[] = {Op::Transpose, Op::OuterProduct, Glsl::Determinant, Glsl::SAbs,
                                   Glsl::SSign,   Glsl::SMin,       Glsl::SMax,        Glsl::SClamp};

}  // namespace

Emitter::Emitter(const text::Job& job, const text::Options& own_options)
    : text::Emitter(job, sksl_language, own_options) {}

void Emitter::fit_uniforms() {
    for (const ValueId uniform : passes::globals_in(module, StorageClass::UniformConstant)) {
        if (options.drops_unused && std::ranges::count(module.entry_points[0].variables, uniform) == 0) {
            module.remove(uniform);
        }
    }
    passes::combine_samplers(module, diagnostics);
    passes::loosen_blocks(module, StorageClass::PushConstant);
    passes::loosen_blocks(module, StorageClass::Uniform);
    passes::erase_layouts(module);
    passes::resolve_aliases(module);
    passes::split_structs(module, StorageClass::UniformConstant);
    passes::remove_unused_values(module, arena);
}

void Emitter::fit_input(ValueId variable) {
    if (passes::decoration_number(module, variable, Decoration::BuiltIn) ==
        static_cast<uint32_t>(spirv::BuiltIn::FragCoord)) {
        coordinates_ = passes::make_private(module, variable);
        passes::rename(module, coordinates_, "fragmentPosition");
    } else {
        refuse("inputs other than 'gl_FragCoord'");
    }
}

void Emitter::fit_interface() {
    const std::span<const uint32_t> uses = passes::count_uses(module, arena);
    const TypeId four_floats = module.types.numeric(ScalarKind::Float32, 4);
    for (const StorageClass storage : {StorageClass::Input, StorageClass::Output, StorageClass::StorageBuffer}) {
        for (const ValueId variable : passes::globals_in(module, storage)) {
            const bool is_used = uses[variable.index()] != 0;
            span = module.span(variable);
            if (is_used && storage == StorageClass::Input) {
                fit_input(variable);
            } else if (is_used && storage == StorageClass::StorageBuffer) {
                refuse("storage buffers");
            } else if (is_used && (color || passes::pointee_of(module, variable) != four_floats)) {
                refuse("outputs other than one 'vec4'");
            } else if (is_used) {
                color = passes::make_private(module, variable);
                passes::rename(module, color,
                               passes::declared_name(module, color).starts_with("gl_")
                                   ? "color"
                                   : passes::declared_name(module, color));
            }
            module.remove(variable);
        }
    }
    color = color ? color : passes::add_global_variable(module, StorageClass::Private, four_floats, "color", {});
    passes::list_entry_variables(module);
}

void Emitter::fit_code() {
    passes::expand_pairs(module);
    passes::replace_oblong_matrices(module);
    passes::pass_back_arrays(module);
    passes::resolve_aliases(module);
    passes::replace_switches(module);
    passes::resolve_aliases(module);
    passes::match_signs(module);
    passes::expand_operators(module, {.has_remainders = true});
    passes::expand_inserts(module, arena);
    passes::resolve_aliases(module);
    passes::remove_unused_values(module, arena);
    passes::spill_block_values(module, arena);
    passes::spill_array_values(module);
    passes::split_array_copies(module);
    passes::resolve_aliases(module);
    passes::remove_unused_values(module, arena);
    passes::flatten_jumps(module, arena);
    passes::count_loops(module, options.max_iterations, diagnostics);
    passes::flatten_jumps(module, arena);

    passes::expand_unsigned(module);
    passes::resolve_aliases(module);
    passes::split_else_chains(module);
    passes::emulate_functions(module, emulated_groups, emulated);
    passes::expand_components(module, true);
    passes::resolve_aliases(module);
    passes::expand_operators(module, {.has_remainders = true});
    text::reuse_stored_values(module, arena);
    add_temporaries(module, arena);
    passes::expand_indices(module, census);
    passes::remove_unused_values(module, arena);
}

void Emitter::run() {
    passes::resolve_aliases(module);
    point_at_entry();
    if (stage() != spirv::ExecutionModel::Fragment) {
        refuse("any stage but the fragment shader");
        return;
    }
    passes::fix_constants(module, passes::Fixing::All, diagnostics);
    passes::bind_all_resource_parameters(module, diagnostics);
    passes::resolve_aliases(module);
    check_features();
    if (!has_failed()) {
        fit_uniforms();
    }
    if (!has_failed()) {
        fit_interface();
    }
    if (has_failed()) {
        return;
    }
    fit_code();
    text::end_with_returns(module, reached_functions());
    name_structs();
    for (const ValueId uniform : passes::globals_in(module, StorageClass::UniformConstant)) {
        const bool is_height = passes::declared_name(module, uniform) == "sheen_FramebufferHeight";
        names.bind(uniform, is_height ? names.invent("framebufferHeight") : name_global(uniform, "parameter"));
        // Whether a size is declared must not depend on what the optimiser has left.
        if (options.drops_unused && module.types[passes::pointee_of(module, uniform)].kind == TypeKind::SampledImage) {
            size_of(uniform);
        }
    }
    for (const ValueId variable : passes::globals_in(module, StorageClass::Private)) {
        if (passes::declared_name(module, variable) == "gl_FragCoord") {
            passes::rename(module, variable, "sourcePosition");
        }
    }
    spell_operations(*this);
    name_other_globals();
    position_name_ = names.invent("xy");
    write_structs();
    write_globals();
    out.separate();
    write_helpers();
    if (!has_failed()) {
        write_functions();
    }
}

ValueId Emitter::size_of(ValueId child) {
    ValueId& size = sizes_[child.index()];
    if (!size) {
        size = passes::add_global_variable(
            module, StorageClass::UniformConstant, module.types.numeric(ScalarKind::Float32, 2),
            join(arena, {names[child], "_size"}), module.span(child), module[child].next);
    }
    return size;
}

std::string_view Emitter::numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) {
    const std::string_view number = is_float(scalar) ? "float" : "int";
    return text::sized_name(arena, scalar == ScalarKind::Bool ? "bool" : number, rows, columns);
}

void Emitter::spell_type(TypeId id) {
    const ir::Type& type = module.types[id];
    if (type.kind == TypeKind::Struct) {
        out << struct_name(id);
    } else if (type.kind == TypeKind::Void || type.count != 0) {
        out << (type.kind == TypeKind::Void ? "void" : name_of_numeric(id));
    } else {
        refuse(type.kind == TypeKind::Array ? "arrays, or matrices that are not square, as values or in arrays"
                                            : "arrays of textures, and textures in variables");
    }
}

void Emitter::spell_constant(ValueId constant) {
    const ScalarKind scalar = module.type_of(constant).scalar;
    const auto bits =
        module[constant].opcode == ir::Native::Constant ? static_cast<uint32_t>(module.scalar(constant).bits) : 0;
    const auto number = std::bit_cast<float>(bits);
    if (scalar == ScalarKind::Uint32 && module.type_of(constant).kind == TypeKind::Scalar) {
        const auto value = static_cast<int32_t>(bits);
        // Operators take care only of the signs of signed constants.
        out << (value < 0 ? "(" : "");
        text::write_signed(out, value, 32, "");
        out << (value < 0 ? ")" : "");
    } else if (is_float(scalar) && std::fpclassify(number) == FP_SUBNORMAL) {
        // Skia refuses such a literal. The divisor is 2^24.
        out << '(';
        text::write_float(out, number * 0x1p24F);
        out << " / 16777216.0)";
    } else {
        text::Emitter::spell_constant(constant);
    }
}

void Emitter::write_typed_name(TypeId type, std::string_view name) {
    const bool is_array = module.types[type].kind == TypeKind::Array;
    spell_type(is_array ? module.types[type].element : type);
    out << ' ' << name;
    if (is_array) {
        out << '[' << passes::known_length(module, type).value_or(0) << ']';
    }
}

void Emitter::spell_declaration(ValueId value, TypeId type, std::string_view name, ir::Flags /*flags*/) {
    span = module.span(value);
    write_typed_name(type, name);
}

void Emitter::write_uniform(ValueId variable) {
    const TypeId type = passes::pointee_of(module, variable);
    const ir::Type& content = module.types[module.types.innermost_element(type)];
    const bool is_child = module.types[type].kind == TypeKind::SampledImage;
    const ir::ImageType plain = {.dimension = spirv::Dim::D2, .is_external = content.image.is_external};
    if (is_child && (content.image != plain || !is_float(content.scalar))) {
        refuse("textures other than 'sampler2D'");
    } else if (!is_child && (content.count == 0 || content.scalar == ScalarKind::Bool)) {
        refuse("uniforms that are bools, images, or arrays of structs or textures");
    } else if (!module[variable].operands.empty()) {
        refuse("initializers of uniforms");
    }
    out << "uniform ";
    if (is_child) {
        out << "shader " << names[variable];
    } else if (!has_failed()) {
        write_typed_name(type, names[variable]);
    }
    out << ";\n";
    resources.push_back(arena, {.variable = variable,
                                .kind = is_child ? text::ResourceKind::Texture : text::ResourceKind::Uniform,
                                .source_name = passes::declared_name(module, variable),
                                .name = names[variable],
                                .slot = is_child ? child_count_++ : uniform_count_++});
}

void Emitter::write_globals() {
    for (const ValueId variable : passes::globals_in(module, StorageClass::UniformConstant)) {
        span = module.span(variable);
        write_uniform(variable);
    }
    out.separate();
    for (const ValueId variable : passes::globals_in(module, StorageClass::Private)) {
        span = module.span(variable);
        write_typed_name(passes::pointee_of(module, variable), names[variable]);
        write_initializer(variable);
    }
}

/// An `out` parameter would have to be assigned, which the source need not do.
void Emitter::write_parameter(ValueId parameter, std::string_view name) {
    names.bind(parameter, name);
    out << (is_passed_back(parameter) ? "inout " : "");
    write_typed_name(passed_type(parameter), name);
}

void Emitter::write_signature(ir::FunctionId function) {
    if (function == entry()) {
        out << "half4 main(float2 " << position_name_ << ')';
        return;
    }
    spell_type(module[function].result);
    out << ' ' << function_names[function.index()];
    write_parameters(function);
}

void Emitter::write_prologue() {
    if (coordinates_) {
        out.begin_line() << names[coordinates_] << " = float4(" << position_name_ << ", 0.0, 1.0);\n";
    }
}

/// There is no such literal, but Skia leaves what overflows to run time.
void Emitter::write_float_bits(uint32_t bits) {
    const auto number = std::bit_cast<float>(bits);
    out << (number < 0 ? "(-3e38 * 2.0" : "(3e38 * 2.0") << (std::isnan(number) ? " - 3e38 * 3.0)" : ")");
}

void Emitter::write_zero(TypeId type) {
    if (module.types[type].is_aggregate()) {
        give_up("a null constant of an array or a struct");
    }
    spell_type(type);
    out << "(0)";
}

}  // namespace sheen::write::sksl
