#include "passes/legalize/fix_constants.h"

#include "ir/builder.h"
#include "passes/analysis/pointers.h"
#include "passes/legalize/rewriting.h"
#include "spirv/grammar/scalar_operations.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::ValueId;
using spirv::Op;

constexpr diag::Warning constant_fixed{"constant-fixed",
                                       "the specialization constant '{}' is fixed at its default, since {}"};
constexpr diag::Error length_not_computed{"length-not-computed",
                                          "sheen cannot compute the length of an array from '{}'"};

class Fixer {
public:
    Fixer(ir::Module& module, Fixing fixing, diag::Diagnostics& diagnostics)
        : module_(module),
          builder_(module),
          fixing_(fixing),
          diagnostics_(diagnostics),
          is_needed_(module.arena.make_array<bool>(module.value_count())) {}

    void run() {
        mark_lengths();
        for (const ValueId id : ir::InstructionsOf(module_, module_.globals)) {
            if (is_needed_[id.index()] || (fixing_ == Fixing::All && module_[id].opcode != Native::Variable)) {
                fix(id);
            }
        }
        if (has_lengths_ && !diagnostics_.has_errors()) {
            fix_types();
        }
    }

private:
    void mark_lengths() {
        for (uint32_t index = 0; index < module_.types.size(); ++index) {
            const ir::Type& type = module_.types[TypeId(index)];
            if (type.kind == ir::TypeKind::Array && type.length && !module_.is_constant(type.length)) {
                is_needed_[type.length.index()] = true;
                has_lengths_ = true;
            }
        }
        for (ValueId id = module_[module_.globals].last; id; id = module_[id].previous) {
            if (is_needed_[id.index()]) {
                mark_operands(id);
            }
        }
    }

    /// `gl_WorkGroupSize.x` needs only one of three constants.
    void mark_operands(ValueId id) {
        if (const ValueId part = extracted_part(id)) {
            module_.replace(id, part);
        }
        for (const ir::Operand& operand : module_[id].operands) {
            if (operand.is_value()) {
                is_needed_[operand.word] = true;
            }
        }
    }

    ValueId extracted_part(ValueId id) const {
        const ir::Operands operands = module_[id].operands;
        if (module_[id].opcode != Op::CompositeExtract || operands.size() != 2) {
            return {};
        }
        const ir::Instruction& whole = module_[skip_aliases(module_, operands[0].value())];
        const bool has_parts = whole.opcode == Op::CompositeConstruct || whole.opcode == Native::ConstantComposite;
        return has_parts ? whole.operands[operands[1].word].value() : ValueId();
    }

    /// None unless it is an operation on scalar constants.
    ValueId evaluate(ValueId id) {
        const ir::Instruction instruction = module_[id];
        spirv::TypedScalar values[3];
        size_t count = 0;
        for (const ir::Operand& operand : instruction.operands) {
            const ValueId value = operand.is_value() ? skip_aliases(module_, operand.value()) : ValueId();
            if (!value || module_[value].opcode != Native::Constant || count == std::size(values)) {
                return {};
            }
            values[count++] = {module_.type_of(value).scalar, module_.scalar(value)};
        }
        if (instruction.opcode == Op::Select) {
            return instruction.operands[values[0].value.as_bool() ? 1 : 2].value();
        }
        const Op op = instruction.opcode.as_spirv();
        const ScalarKind kind = module_.type_of(id).scalar;
        const std::optional<Scalar> result =
            count == 1 ? spirv::apply_unary(op, kind, values[0]) : spirv::apply_binary(op, kind, values[0], values[1]);
        return result ? builder_.constant(kind, *result) : ValueId();
    }

    void fix(ValueId id) {
        if (module_[id].opcode == Native::SpecializationConstant) {
            const std::string_view name = declared_name(module_, id);
            const uint32_t number = decoration_number(module_, id, spirv::Decoration::SpecId).value_or(0);
            diagnostics_
                .report(constant_fixed, module_.span(id),
                        name.empty() ? diag::format_text(module_.arena, "{}", number) : name,
                        fixing_ == Fixing::All ? "the target has none" : "the length of an array depends on it")
                .note({}, "for another value, run 'sheen specialize' first");
            module_.replace(id, module_[id].operands[0].value());
        } else if (const ValueId value = module_[id].opcode == Native::Alias ? ValueId() : evaluate(id)) {
            module_.replace(id, value);
        }
    }

    TypeId fixed_struct(TypeId id, std::span<const TypeId> replacements) {
        ir::Struct structure = *module_.types[id].structure;
        const std::span<ir::Member> members = module_.arena.copy(structure.members);
        bool is_changed = false;
        for (ir::Member& member : members) {
            const TypeId fixed = replacements[member.type.index()];
            is_changed = is_changed || fixed != member.type;
            member.type = fixed;
        }
        structure.members = members;
        return is_changed ? module_.types.structure(module_.arena.make(structure)) : id;
    }

    void fix_types() {
        const std::span<TypeId> replacements = module_.arena.make_array<TypeId>(module_.types.size());
        for (uint32_t index = 0; index < replacements.size(); ++index) {
            const ir::Type type = module_.types[TypeId(index)];
            if (type.kind == ir::TypeKind::Struct) {
                replacements[index] = fixed_struct(TypeId(index), replacements);
            } else if (type.kind != ir::TypeKind::Array || !type.length) {
                replacements[index] = with_replaced_element(module_.types, TypeId(index), replacements);
            } else if (const ValueId length = skip_aliases(module_, type.length); module_.is_constant(length)) {
                replacements[index] = module_.types.array(replacements[type.element.index()], length, type.stride);
            } else {
                diagnostics_.report(length_not_computed, module_.span(length), ir::name_of(module_[length].opcode));
                return;
            }
        }
        retype(module_, replacements);
    }

    ir::Module& module_;
    ir::Builder builder_;
    Fixing fixing_;
    diag::Diagnostics& diagnostics_;
    std::span<bool> is_needed_;  ///< By value.
    bool has_lengths_ = false;
};

}  // namespace

void fix_constants(ir::Module& module, Fixing fixing, diag::Diagnostics& diagnostics) {
    if (module.may_have({Native::SpecializationConstant})) {
        Fixer(module, fixing, diagnostics).run();
    }
}

}  // namespace sheen::passes
