#include "write/wgsl/emitter.h"

#include "base/fixed_text.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/shuffle_by_lane.h"
#include "write/text/expressions.h"
#include "write/text/literals.h"
#include "write/text/memory_qualifiers.h"
#include "write/text/plan.h"
#include "write/wgsl/reserved_words.h"

namespace sheen::write::wgsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

constexpr text::Language wgsl_language = {
    .name = "WGSL",
    .grammar = {.choices = text::Choices::ScalarsAndVectors, .short_circuits = false, .is_like_wgsl = true},
    .is_keyword = is_keyword,
    .is_reserved = is_reserved,
    .written = {ScalarKind::Uint32, ScalarKind::Float16},
    .lacking = text::ScalarKinds::all(),
};

/// By `Directive`.
constexpr FixedText<60> directive_texts[] = {
    "enable f16;\n",
    "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n",
    "requires subgroup_id;\n",
    "enable clip_distances;\n",
    "enable dual_source_blending;\n",
    "enable primitive_index;\n",
    "requires unrestricted_pointer_parameters;\n",
    "diagnostic(off, derivative_uniformity);\n",
};

std::string_view scalar_name(ScalarKind kind) {
    if (kind == ScalarKind::Bool) {
        return "bool";
    }
    if (is_float(kind)) {
        return kind == ScalarKind::Float16 ? "f16" : "f32";
    }
    return is_signed_integer(kind) ? "i32" : "u32";
}

}  // namespace

Emitter::Emitter(const text::Job& job, const text::Options& own_options)
    : StageEmitter(job, wgsl_language, own_options) {}

std::string Emitter::directive_lines() const {
    std::string lines;
    for (size_t index = 0; index < std::size(directive_texts); ++index) {
        lines += directives.has(static_cast<Directive>(index)) ? directive_texts[index].view() : "";
    }
    return lines.empty() ? lines : lines + "\n";
}

std::string_view Emitter::numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) {
    if (scalar == ScalarKind::Float16) {
        directives.add(Directive::Float16);
    }
    if (rows == 1) {
        return scalar_name(scalar);
    }
    const std::string_view shape = text::sized_name(arena, columns == 1 ? "vec" : "mat", rows, columns);
    const std::string_view letter = scalar == ScalarKind::Float16 ? "h" : scalar_name(scalar).substr(0, 1);
    return join(arena, {shape, scalar == ScalarKind::Bool ? "<bool>" : letter});
}

void Emitter::spell_type(TypeId id) {
    const ir::Type& type = module.types[id];
    if (type.kind == TypeKind::Array) {
        out << "array<";
        spell_type(type.element);
        if (type.length) {
            out << ", " << module.scalar(type.length).bits;
        }
        out << '>';
    } else if (type.kind == TypeKind::Struct && type.structure->role == ir::StructRole::Atomic) {
        out << "atomic<" << name_of_numeric(type.structure->members[0].type) << '>';
    } else if (type.kind == TypeKind::Struct) {
        out << struct_name(id);
    } else if (type.count != 0) {
        out << name_of_numeric(id);
    } else {
        give_up("variables that hold a texture or a sampler");
    }
}

void Emitter::write_typed_name(TypeId type, std::string_view name) {
    out << name << ": ";
    spell_type(type);
}

void Emitter::spell_declaration(ValueId value, TypeId type, std::string_view name, ir::Flags /*flags*/) {
    const bool is_assigned =
        module[value].opcode == ir::Native::Result && (*plan)[module[value].previous].role == text::Role::Statement;
    if (module[value].opcode != ir::Native::Variable && !is_assigned) {
        out << "let " << name;
        return;
    }
    span = module.span(value);
    out << "var ";
    write_typed_name(type, name);
}

void Emitter::spell_aggregate(TypeId type, ir::Operands parts) {
    spell_type(type);
    write_list(parts, '(', ')');
}

void Emitter::write_zero(TypeId type) {
    spell_type(type);
    out << "()";
}

/// A constant expression must be finite, and a call of a function is none.
void Emitter::write_float_bits(uint32_t bits) {
    if (plan == nullptr) {
        refuse("infinities and NaNs in the initializer of a global");
    }
    add_helper("fn glsl_float_of(bits: u32) -> f32 {\n    return bitcast<f32>(bits);\n}\n");
    out << "glsl_float_of(";
    text::write_hexadecimal(out, bits);
    out << "u)";
}

void Emitter::write_parameter(ValueId parameter, std::string_view name) {
    const bool is_pointer = is_passed_back(parameter);
    names.bind(parameter, is_pointer ? join(arena, {"(*", name, ")"}) : name);
    out << name << (is_pointer ? ": ptr<function, " : ": ");
    spell_type(passed_type(parameter));
    out << (is_pointer ? ">" : "");
}

void Emitter::write_reference(ValueId pointer) {
    const std::string_view name = names[pointer];
    if (name.starts_with("(*")) {
        out << name.substr(2, name.size() - 3);
    } else {
        out << '&';
        text::write_value(*this, pointer, text::Precedence::Postfix);
    }
}

void Emitter::write_carrier(const text::Carrier& carrier, bool is_of_entry) {
    if (!builtin_of(carrier.variable)) {
        out << carrier.name << ": " << input_type;
    } else if (is_of_entry) {
        write_varying(read_varying(carrier.variable, carrier.name));
    } else {
        write_typed_name(passes::pointee_of(module, carrier.variable), carrier.name);
    }
}

void Emitter::write_signature(ir::FunctionId function) {
    if (function == entry() && stage() == spirv::ExecutionModel::GLCompute) {
        out << "@compute @workgroup_size(";
        write_workgroup_size();
        out << ")\n";
    } else if (function == entry()) {
        out << (stage() == spirv::ExecutionModel::Vertex ? "@vertex\n" : "@fragment\n");
    }
    out << "fn " << function_names[function.index()];
    write_parameters(function);
    if (function == entry() && !outputs.empty()) {
        out << " -> " << output_type;
    } else if (module.types[module[function].result].kind != TypeKind::Void) {
        out << " -> ";
        spell_type(module[function].result);
    }
}

void Emitter::prepare_early() {
    passes::shuffle_by_lane(module);
    text::load_read_only_plainly(module);
}

void Emitter::spell_instructions() {
    for (text::Resource& resource : resources) {
        resource.is_writable = resource.is_writable && stage() != spirv::ExecutionModel::Vertex;
        text::warn_of_lost_qualifiers(*this, resource, false);
    }
    check_uniformity(*this);
    spell_operations(*this);
}

}  // namespace sheen::write::wgsl
