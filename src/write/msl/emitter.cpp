#include "write/msl/emitter.h"

#include <algorithm>
#include <utility>

#include "passes/analysis/walk.h"
#include "passes/legalize/keep_sample_rate.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/shuffle_by_lane.h"
#include "write/msl/integers.h"
#include "write/msl/reserved_words.h"
#include "write/text/common_names.h"
#include "write/text/literals.h"

namespace sheen::write::msl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

constexpr text::Language msl_language = {
    .name = "MSL",
    .grammar = {.has_compound_matrix_products = false},
    .is_keyword = is_keyword,
    .is_reserved = is_reserved,
    .entry_name = "main0",
    .float_suffix = "f",
    .written = {ScalarKind::Int8, ScalarKind::Uint8, ScalarKind::Int16, ScalarKind::Uint16, ScalarKind::Uint32,
                ScalarKind::Float16, ScalarKind::Int64, ScalarKind::Uint64},
    .lacking = {ScalarKind::Float64},
};

/// The type of a buffer's size, which for an array of buffers is an array.
TypeId size_type(ir::Module& module, ValueId buffer) {
    const TypeId number = module.types.numeric(ScalarKind::Uint32);
    const ValueId length = module.types[passes::pointee_of(module, buffer)].length;
    return length ? module.types.array(number, length, sizeof(uint32_t)) : number;
}

/// A buffer does not know its size. So the host gives those that are asked for, in the order of their declarations.
void take_sizes_from_host(ir::Module& module) {
    if (!module.may_have({Op::ArrayLength})) {
        return;
    }
    ArenaVector<ValueId> lengths;
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        if (module[ValueId(index)].opcode == Op::ArrayLength && module[ValueId(index)].block) {
            lengths.push_back(module.arena, ValueId(index));
        }
    }
    if (lengths.empty()) {
        return;
    }
    const TypeId number = module.types.numeric(ScalarKind::Uint32);
    const auto buffer_of = [&](ValueId length) {
        return passes::root_of(module, module[length].operands[0].value());
    };
    const std::span<bool> is_measured = module.arena.make_array<bool>(module.value_count());
    for (const ValueId length : lengths) {
        is_measured[buffer_of(length).index()] = true;
    }
    const std::span<int32_t> places = module.arena.make_array<int32_t>(module.value_count());
    ArenaVector<ir::Member> members;
    uint32_t end = 0;
    for (const ValueId buffer : passes::globals_in(module, StorageClass::StorageBuffer)) {
        if (is_measured[buffer.index()]) {
            places[buffer.index()] = static_cast<int32_t>(members.size());
            const std::string_view name = passes::declared_name(module, buffer);
            members.push_back(
                module.arena,
                {{join(module.arena, {name.empty() ? passes::linking_name(module, buffer) : name, "_size"})},
                 size_type(module, buffer),
                 end});
            const TypeId type = members.back().type;
            end += 4 * (type == number ? 1 : passes::known_length(module, type).value_or(1));
        }
    }
    const TypeId block = module.types.structure(
        module.arena.make(ir::Struct{"SheenBufferSizes", members.span(), ir::StructRole::Block}));
    const ValueId sizes =
        passes::add_global_variable(module, StorageClass::Uniform, block, "sheenBufferSizes", module.span(lengths[0]));
    passes::Rewriter builder(module);
    for (const ValueId length : lengths) {
        const ir::Member array =
            module.types[passes::pointee_of(module, builder.operand(length, 0))].structure->members.back();
        const int32_t place = places[buffer_of(length).index()];
        builder.go_before(length);
        ValueId size = builder.access(sizes, builder.int_constant(place));
        if (passes::pointee_of(module, size) != number) {
            size = builder.access(size, passes::pointer_steps(module, builder.operand(length, 0))[0].value());
        }
        ValueId bytes = builder.load(size);
        if (const uint32_t offset = array.offset.value_or(0); offset != 0) {
            bytes = builder.emit(Op::ISub, number, {bytes, builder.uint_constant(offset)});
        }
        builder.become(length, Op::UDiv, {bytes, builder.uint_constant(module.types[array.type].stride)});
    }
}

ValueId ask_for_sample_position(ir::Builder& builder) {
    return builder.emit(ir::Native::Spelled, builder.types.numeric(ScalarKind::Float32, 2),
                        {passes::load_sample_id(builder), builder.module.add_text("get_sample_position($)")});
}

/// No attribute gives it.
void compute_sample_position(ir::Module& module) {
    if (const ValueId input =
            passes::find_builtin(module, StorageClass::Input, spirv::BuiltIn::SamplePosition).variable) {
        const ValueId copy = passes::make_private(module, input);
        ir::Builder builder = passes::build_at_entry(module);
        builder.store(copy, ask_for_sample_position(builder));
        module.remove(input);
    }
}

/// `position` is the pixel's centre, even where the function runs for each sample.
void place_at_sample(ir::Module& module) {
    const ValueId input = passes::find_builtin(module, StorageClass::Input, spirv::BuiltIn::FragCoord).variable;
    if (!input || !passes::runs_for_each_sample(module)) {
        return;
    }
    constexpr uint8_t in_order[] = {0, 1, 2, 3};
    const TypeId pair = module.types.numeric(ScalarKind::Float32, 2);
    const ValueId copy = passes::make_private(module, input);
    ir::Builder builder = passes::build_at_entry(module);
    const ValueId given = builder.load(input);
    const ValueId corner = builder.emit(spirv::GlslStd450::Floor, pair, {builder.swizzle(given, {in_order, 2})});
    const ValueId offset = ask_for_sample_position(builder);
    const ir::Operand parts[] = {builder.emit(Op::FAdd, pair, {corner, offset}),
                                 builder.swizzle(given, {in_order + 2, 2})};
    builder.store(copy, builder.emit(Op::CompositeConstruct, builder.type_of(given), parts));
}

}  // namespace

Emitter::Emitter(const text::Job& job, const text::Options& own_options)
    : StageEmitter(job, msl_language, own_options) {}

void Emitter::prepare_early() {
    take_sizes_from_host(module);
    if (stage() == spirv::ExecutionModel::Fragment && !inventory.has_only_plain_inputs) {
        place_at_sample(module);
        compute_sample_position(module);
    }
    passes::shuffle_by_lane(module);
    expand_subgroups(*this);
}

/// Only constants can stand outside a function.
void Emitter::spell_instructions() {
    for (const Varying& output : outputs) {
        carry(output.variable, {outputs[0].variable, output_name, true});
    }
    for (const text::Resource& resource : resources) {
        carry(resource.variable, {resource.variable, resource.name});
    }
    widen_arithmetic(module);
    spell_operations(*this);
    if (!has_other_globals) {
        return;
    }
    for (const StorageClass storage : {StorageClass::Workgroup, StorageClass::Private}) {
        for (const ValueId variable : passes::globals_in(module, storage)) {
            if (!is_table(variable)) {
                carry(variable, {variable, name_global(variable), true});
                entry_variables_.push_back(arena, variable);
            }
        }
    }
}

std::string_view Emitter::numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) {
    if (is_narrow_integer(scalar)) {
        const std::string_view name = bit_width(scalar) == 8 ? "uchar" : "ushort";
        return text::sized_name(arena, name.substr(is_signed_integer(scalar) ? 1 : 0), rows, columns);
    }
    return text::common_name(scalar, rows, columns).view();
}

void Emitter::spell_type(TypeId id) {
    const ir::Type& type = module.types[id];
    if (type.kind == TypeKind::Array) {
        out << "array<";
        spell_type(type.element);
        out << ", " << module.scalar(type.length).bits << '>';
    } else if (type.kind == TypeKind::Struct && type.structure->role >= ir::StructRole::Atomic) {
        out << (type.structure->role == ir::StructRole::Atomic ? "atomic_" : "packed_")
            << name_of_numeric(type.structure->members[0].type);
    } else if (type.kind == TypeKind::Struct) {
        out << struct_name(id);
    } else if (type.kind == TypeKind::Void) {
        out << "void";
    } else if (type.count != 0) {
        if (is_narrow_integer(type.scalar)) {
            out << name_of_numeric(id);
        } else {
            out << text::common_name(type.scalar, module.types, type);
        }
    } else {
        give_up("variables that hold a texture or a sampler");
    }
}

/// No literal has 8 or 16 bits. A vector, an array or a struct converts those that it is made from.
void Emitter::spell_constant(ValueId constant) {
    const ir::Type& type = module.type_of(constant);
    if (type.kind == TypeKind::Scalar && !is_narrow_integer(type.scalar)) {
        StageEmitter::spell_constant(constant);
        return;
    }
    const bool was_in_constant = std::exchange(is_in_constant_, true);
    if (type.kind == TypeKind::Scalar && !was_in_constant) {
        out << name_of_numeric(module[constant].type) << '(';
        StageEmitter::spell_constant(constant);
        out << ')';
    } else {
        StageEmitter::spell_constant(constant);
    }
    is_in_constant_ = was_in_constant;
}

void Emitter::write_typed_name(TypeId type, std::string_view name) {
    const bool is_endless = module.types[type].kind == TypeKind::Array && !module.types[type].length;
    spell_type(is_endless ? module.types[type].element : type);
    out << ' ' << name;
    if (is_endless) {
        out << "[1]";
    }
}

void Emitter::spell_declaration(ValueId value, TypeId type, std::string_view name, ir::Flags /*flags*/) {
    span = module.span(value);
    write_typed_name(type, name);
}

void Emitter::spell_aggregate(TypeId type, ir::Operands parts) {
    spell_type(type);
    write_list(parts, '{', '}');
}

void Emitter::write_zero(TypeId type) {
    spell_type(type);
    out << (module.types[type].is_aggregate() ? "{}" : "(0)");
}

void Emitter::write_float_bits(uint32_t bits) {
    out << "as_type<float>(";
    text::write_hexadecimal(out, bits);
    out << "u)";
}

void Emitter::write_parameter(ValueId parameter, std::string_view name) {
    names.bind(parameter, name);
    out << (is_passed_back(parameter) ? "thread " : "");
    spell_type(passed_type(parameter));
    out << (is_passed_back(parameter) ? "& " : " ") << name;
}

void Emitter::write_carrier(const text::Carrier& carrier, bool is_of_entry) {
    const ValueId variable = carrier.variable;
    const StorageClass storage = module.type_of(variable).storage;
    span = module.span(variable);
    if (storage == StorageClass::Output) {
        out << "thread " << output_type << "& " << carrier.name;
    } else if (storage == StorageClass::Private || storage == StorageClass::Workgroup) {
        out << (storage == StorageClass::Private ? "thread " : "threadgroup ");
        spell_type(passes::pointee_of(module, variable));
        out << "& " << carrier.name;
    } else if (storage != StorageClass::Input) {
        write_resource(*resource_of(variable), is_of_entry);
    } else if (!builtin_of(variable)) {
        out << input_type << ' ' << carrier.name << (is_of_entry ? " [[stage_in]]" : "");
    } else {
        write_typed_name(passes::pointee_of(module, variable), carrier.name);
        if (is_of_entry) {
            write_attributes(read_varying(variable, carrier.name));
        }
    }
}

void Emitter::write_signature(ir::FunctionId function) {
    if (function != entry()) {
        out << "static ";
        spell_type(module[function].result);
    } else if (stage() == spirv::ExecutionModel::GLCompute) {
        out << "// The threads of a threadgroup: ";
        write_workgroup_size(" by ");
        out << ".\nkernel void";
    } else {
        out << (has_mode(spirv::ExecutionMode::EarlyFragmentTests) ? "[[early_fragment_tests]] " : "")
            << (stage() == spirv::ExecutionModel::Vertex ? "vertex " : "fragment ")
            << (outputs.empty() ? "void" : output_type);
    }
    out << ' ' << function_names[function.index()];
    write_parameters(function);
}

void Emitter::write_prologue() {
    for (const std::string_view definition : list_definitions_) {
        out.begin_line() << definition << "}};\n";
    }
    for (const ValueId variable : entry_variables_) {
        out.begin_line() << (module.type_of(variable).storage == StorageClass::Workgroup ? "threadgroup " : "");
        write_typed_name(passes::pointee_of(module, variable), names[variable]);
        write_initializer(variable);
    }
    if (!outputs.empty()) {
        out.begin_line() << output_type << ' ' << output_name << " = {};\n";
    }
}

}  // namespace sheen::write::msl
