#include "lift/decorations.h"

#include <algorithm>

#include "base/arena_vector.h"
#include "lift/declarations.h"

namespace sheen::lift {
namespace {

using ir::Flag;
using spirv::AppliedDecoration;
using spirv::Decoration;
using spirv::Op;

/// It tells a host or a driver something that no shader depends on, and text has no way to say it.
bool is_only_informative(Decoration kind) {
    switch (kind) {
        case Decoration::UserSemantic:
        case Decoration::UserTypeGOOGLE:
        case Decoration::CounterBuffer:
        case Decoration::GLSLShared:
        case Decoration::GLSLPacked:
        case Decoration::Uniform:
        case Decoration::UniformId:
        case Decoration::NoSignedWrap:
        case Decoration::NoUnsignedWrap:
        case Decoration::RelaxedPrecision:
            return true;
        default:
            return false;
    }
}

std::string_view name_of(Decoration kind) {
    return enumerant_name(spirv::OperandKind::Decoration, static_cast<uint32_t>(kind));
}

[[gnu::cold]] void keep_for_later(Context& context, const AppliedDecoration& applied, ir::Operand target) {
    if (!context.options.is_for_text) {
        context.waiting_decorations.push_back({&applied, target});
    } else if (!is_only_informative(applied.decoration)) {
        context.refuse("the decoration {}", name_of(applied.decoration));
    }
}

/// Whether `ir::Decoration` can hold it.
bool is_simple(const AppliedDecoration& applied) {
    const spirv::Instruction& source = *applied.source;
    return (source.op == Op::Decorate || source.op == Op::MemberDecorate) &&
           source.word_count <= applied.first_parameter + 1 &&
           source.operands().back().kind != spirv::OperandKind::LiteralString && !source.operands().back().uses_id();
}

ir::Decoration simple_form(const AppliedDecoration& applied) {
    const bool has_parameter = applied.source->word_count > applied.first_parameter;
    return {applied.decoration, has_parameter ? OptionalNumber(applied.parameter()) : OptionalNumber()};
}

/// Whether it is the decoration that the writer gives to whatever holds an address.
bool is_aliasing_of_address(const ir::Module& module, ir::ValueId value, Decoration kind) {
    if (kind != Decoration::RestrictPointer && kind != Decoration::AliasedPointer && kind != Decoration::Restrict &&
        kind != Decoration::Aliased) {
        return false;
    }
    const ir::Instruction& instruction = module[value];
    const ir::Type& type = module.types[instruction.type];
    const bool is_indirect = type.kind == ir::TypeKind::Pointer && !type.is_address();
    const bool is_of_kind = is_indirect == (kind == Decoration::RestrictPointer || kind == Decoration::AliasedPointer);
    return is_of_kind && (instruction.opcode == ir::Native::Variable || instruction.opcode == ir::Native::Parameter) &&
           module.types[module.types.innermost_element(is_indirect ? type.element : instruction.type)].is_address();
}

/// Returns whether the flags say all that the decoration does.
bool take_as_flag(Context& context, ir::ValueId value, Decoration kind) {
    ir::Flags& flags = context.module[value].flags;
    if (kind == Decoration::RelaxedPrecision) {
        flags.add(Flag::Relaxed);
    } else if (kind == Decoration::NoContraction ||
               (kind == Decoration::FPFastMathMode && context.options.is_for_text)) {
        flags.add(Flag::Precise);
    } else if (kind == Decoration::NonUniform) {
        flags.add(Flag::NonUniform);
    } else if (!is_aliasing_of_address(context.module, value, kind)) {
        return false;
    } else if (kind == Decoration::Restrict || kind == Decoration::RestrictPointer) {
        flags.add(Flag::Restrict);
    }
    return true;
}

bool is_opengl_builtin(ir::Decoration decoration) {
    const auto builtin = static_cast<spirv::BuiltIn>(decoration.value.value_or(0));
    return decoration.kind == Decoration::BuiltIn &&
           (builtin == spirv::BuiltIn::VertexId || builtin == spirv::BuiltIn::InstanceId);
}

/// Returns those that become part of the declaration, in the module's arena.
std::span<const ir::Decoration> lift_decorations(Context& context, ResultId id, ir::ValueId value) {
    ArenaVector<ir::Decoration> kept;
    for (const AppliedDecoration& applied : context.annotations.on(id)) {
        if (take_as_flag(context, value, applied.decoration)) {
            continue;
        }
        const bool is_lost = context.options.is_for_text && applied.decoration == Decoration::FPRoundingMode;
        if (is_simple(applied) && !is_lost) {
            kept.push_back(context.module.arena, simple_form(applied));
            context.may_be_for_opengl |= is_opengl_builtin(kept.back());
        } else {
            keep_for_later(context, applied, value);
        }
    }
    return kept.span();
}

bool is_of_matrix(Decoration kind) {
    return kind == Decoration::MatrixStride || kind == Decoration::RowMajor || kind == Decoration::ColMajor;
}

bool append_parameters(Context& context, const AppliedDecoration& applied, std::vector<ir::Operand>& operands) {
    const spirv::Instruction& source = *applied.source;
    if (source.op != Op::DecorateString && source.op != Op::MemberDecorateString) {
        return append_operands(context, source, applied.first_parameter, operands);
    }
    for (size_t at = applied.first_parameter; at < source.word_count; at = source.word_after_text(at)) {
        operands.push_back(context.module.add_text(source.text(at)));
    }
    return true;
}

}  // namespace

void lift_annotations(Context& context, ResultId id, ir::ValueId value) {
    const Facts& facts = context.facts(id);
    ir::Declaration declaration;
    if (facts.is_decorated) {
        declaration.decorations = lift_decorations(context, id, value);
    }
    if (facts.is_named) {
        declaration.name = context.name(id);
    }
    if (facts.is_named || !declaration.decorations.empty()) {
        context.module.adopt_declaration(value, declaration);
    }
}

void check_pointer(Context& context, ResultId id) {
    const Op op = context.view.definition(id).op;
    if (op != Op::Variable && op != Op::FunctionParameter && op != Op::AccessChain && op != Op::InBoundsAccessChain &&
        op != Op::ImageTexelPointer && op != Op::CopyObject) {
        context.refuse("variable pointers");
    }
}

void decorate_members(Context& context, ResultId structure, std::span<ir::Member> members) {
    // They rise by member, and the struct's own come last.
    const std::span<const AppliedDecoration> all = context.annotations.all(structure);
    const auto of_members = all.first(all.size() - context.annotations.on(structure).size());
    for (const AppliedDecoration& applied : of_members) {
        if (applied.decoration == Decoration::MatrixStride && applied.member < members.size() &&
            members[applied.member].matrix_stride == 0) {
            members[applied.member].matrix_stride = applied.parameter();
        }
    }
    const bool is_output = context.facts(structure).is_output;
    ArenaVector<ir::Decoration> kept;
    kept.reserve(context.module.arena, of_members.size());
    for (const AppliedDecoration& applied : of_members) {
        if (applied.member >= members.size()) {
            break;
        }
        ir::Member& member = members[applied.member];
        const Decoration kind = applied.decoration;
        if (kind == Decoration::Offset && !is_output) {
            member.offset = applied.parameter();
        } else if (is_of_matrix(kind) && member.matrix_stride != 0) {
            member.is_row_major |= kind == Decoration::RowMajor;
        } else if (is_simple(applied)) {
            kept.push_back(context.module.arena, simple_form(applied));
            member.declaration.decorations = kept.span().last(member.declaration.decorations.size() + 1);
        }
    }
}

void annotate_struct(Context& context, ResultId id, ir::TypeId structure) {
    for (const AppliedDecoration& applied : context.annotations.all(id)) {
        const bool is_role = applied.decoration == Decoration::Block || applied.decoration == Decoration::BufferBlock;
        if (applied.member == spirv::no_member ? !is_role : !is_simple(applied)) {
            keep_for_later(context, applied, structure);
        }
    }
}

void annotate_function(Context& context, ResultId id, ir::FunctionId function) {
    for (const AppliedDecoration& applied : context.annotations.on(id)) {
        if (applied.decoration == Decoration::RelaxedPrecision) {
            context.module[function].flags.add(Flag::Relaxed);
        } else {
            keep_for_later(context, applied, function);
        }
    }
}

bool has_arithmetic_decoration(const Context& context, ResultId id) {
    const std::span<const AppliedDecoration> all = context.annotations.on(id);
    return std::any_of(all.begin(), all.end(), [](const AppliedDecoration& applied) {
        const Decoration kind = applied.decoration;
        return kind == Decoration::FPRoundingMode || kind == Decoration::FPFastMathMode ||
               kind == Decoration::NoSignedWrap || kind == Decoration::NoUnsignedWrap;
    });
}

void lift_waiting_decorations(Context& context) {
    for (const auto& [applied, target] : context.waiting_decorations) {
        context.operands.clear();
        if (!append_parameters(context, *applied, context.operands)) {
            context.refuse("the operands of the decoration {}", name_of(applied->decoration));
        }
        context.module.inline_decorations.push_back({
            .target = target,
            .member = applied->member == spirv::no_member ? OptionalNumber() : OptionalNumber(applied->member),
            .number = static_cast<uint32_t>(applied->decoration),
            .operands = context.module.arena.copy(std::span(context.operands)),
        });
    }
}

}  // namespace sheen::lift
