#include "passes/legalize/expand_aggregates.h"

#include "base/arena_vector.h"
#include "base/hash.h"
#include "ir/builder.h"
#include "ir/intern_table.h"
#include "passes/analysis/variable_accesses.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

/// A type of more parts than this is not expanded in place.
constexpr uint64_t inline_limit = 32;

struct Summary {
    uint8_t weight = 1;  ///< Its parts at every depth, counted up to one past `inline_limit`.
    bool has_bool = false;
    TypeId bare;  ///< The same type without a layout, once that was needed.
};

class Expansion {
public:
    Expansion(ir::Module& module, bool has_copy_logical)
        : module_(module), types_(module.types), builder_(module), has_copy_logical_(has_copy_logical) {}

    void run() {
        // Expanding one level adds instructions for the next, which this loop comes to in turn.
        for (uint32_t index = 0; index < module_.value_count(); ++index) {
            const ir::Instruction& instruction = module_[ValueId(index)];
            if ((instruction.opcode == Native::Equal || instruction.opcode == Native::Relayout) && instruction.block) {
                expand(ValueId(index));
            }
        }
    }

private:
    Summary summarize(const ir::Type& type) const {
        uint64_t weight = 1;
        bool has_bool = false;
        if (type.kind == TypeKind::Struct) {
            for (const ir::Member& member : type.structure->members) {
                weight += summaries_[member.type.index()].weight;
                has_bool = has_bool || summaries_[member.type.index()].has_bool;
            }
        } else if (type.kind == TypeKind::Array) {
            const bool is_fixed = type.length && module_.is_constant(type.length);
            weight +=
                (is_fixed ? module_.scalar(type.length).bits : inline_limit) * summaries_[type.element.index()].weight;
            has_bool = summaries_[type.element.index()].has_bool;
        } else if (type.kind == TypeKind::Matrix) {
            weight = type.count;
        } else {
            has_bool = type.scalar == ScalarKind::Bool && type.kind != TypeKind::Pointer;
        }
        return {static_cast<uint8_t>(weight > inline_limit ? inline_limit + 1 : weight), has_bool};
    }

    Summary summary_of(TypeId type) {
        while (summaries_.size() <= type.index()) {
            summaries_.push_back(module_.arena, summarize(types_[TypeId(summaries_.size())]));
        }
        return summaries_[type.index()];
    }

    void expand(ValueId id) {
        const ir::Instruction instruction = module_[id];
        const TypeId from = module_[instruction.operands[0].value()].type;
        const bool is_copy = instruction.opcode == Native::Relayout;
        if (is_copy && has_copy_logical_ && !summary_of(from).has_bool && !summary_of(instruction.type).has_bool) {
            module_.change_opcode(id, Op::CopyLogical);
            return;
        }
        builder_.span = module_.span(id);
        if (summary_of(from).weight <= inline_limit || instruction.block == module_.globals) {
            builder_.position = {instruction.block, id};
            module_.replace(id, expand_parts(instruction.opcode, instruction.type, instruction.operands));
            return;
        }
        const ir::Operand call[] = {helper_for(instruction, from), instruction.operands.front(),
                                    instruction.operands.back()};
        module_.change_opcode(id, Native::Call);
        module_[id].operands = module_.arena.copy(ir::Operands(call, 1 + instruction.operands.size()));
    }

    ValueId expand_parts(ir::Opcode opcode, TypeId type, ir::Operands operands) {
        return opcode == Native::Equal ? compare_parts(operands[0].value(), operands[1].value())
                                       : copy_parts(operands[0].value(), type);
    }

    ValueId compare_parts(ValueId left, ValueId right) {
        ValueId result;
        const uint32_t count = *count_parts(module_, module_[left].type);
        for (uint32_t index = 0; index < count; ++index) {
            const ValueId left_part = builder_.extract(left, index);
            const ValueId is_equal = builder_.equal(left_part, builder_.extract(right, index));
            result = result ? builder_.emit(Op::LogicalAnd, module_[result].type, {result, is_equal}) : is_equal;
        }
        return result;
    }

    ValueId copy_part(ValueId part, TypeId type) {
        if (module_[part].type == type) {
            return part;
        }
        return types_[type].is_aggregate() ? builder_.emit(Native::Relayout, type, {part})
                                           : builder_.convert(part, types_[type].scalar);
    }

    ValueId copy_parts(ValueId value, TypeId type) {
        const std::span<ir::Operand> parts = module_.arena.make_array<ir::Operand>(*count_parts(module_, type));
        for (uint32_t index = 0; index < parts.size(); ++index) {
            parts[index] = copy_part(builder_.extract(value, index), types_.part(type, index));
        }
        return builder_.composite(type, parts);
    }

    ir::FunctionId helper_for(const ir::Instruction& instruction, TypeId from) {
        const auto matches = [&](ir::FunctionId id) {
            return module_[id].result == instruction.type && module_[module_[module_[id].body].first].type == from;
        };
        const uint64_t hash = mix_hash(mix_hash(0, from.index()), instruction.type.index());
        return helpers_.intern(hash, matches, [&] { return add_helper(instruction, from); });
    }

    ir::FunctionId add_helper(const ir::Instruction& instruction, TypeId from) {
        const bool is_copy = instruction.opcode == Native::Relayout;
        builder_.function = module_.add_function(is_copy ? "copy" : "equals", instruction.type);
        builder_.position = {module_[builder_.function].body};
        const ValueId first = builder_.emit(Native::Parameter, from);
        const ValueId second = is_copy ? first : builder_.emit(Native::Parameter, from);
        ValueId result;
        if (types_[from].kind != TypeKind::Array) {
            const ir::Operand operands[] = {first, second};
            result = expand_parts(instruction.opcode, instruction.type, operands);
        } else {
            result = is_copy ? copy_elements(first, instruction.type) : compare_elements(first, second);
        }
        builder_.emit(Op::ReturnValue, {}, {result});
        return builder_.function;
    }

    ValueId put_in_memory(ValueId value) {
        const ValueId variable = builder_.local_variable(module_[value].type);
        builder_.store(variable, value);
        return variable;
    }

    ValueId load_element(ValueId array, ValueId index) {
        return builder_.load(builder_.access(array, index));
    }

    /// A loop over the indices of an array. `fill_body(index)` adds what is done for each.
    template <typename FillBody>
    void for_each_index(TypeId array, const FillBody& fill_body) {
        const ValueId length = types_[array].length;
        const TypeId type = module_[length].type;
        const ir::Position outer = builder_.position;
        const ir::Operand parts[] = {module_.add_block(), module_.add_block(), module_.add_block(),
                                     module_.add_block()};
        const ValueId loop = builder_.emit(Native::Loop, {}, parts);
        builder_.position = {parts[ir::LoopInit].block()};
        builder_.emit(Native::Next, {}, {loop, builder_.zero(type)});
        builder_.position = {parts[ir::LoopCondition].block()};
        const ValueId index = builder_.emit(Native::Parameter, type);
        const ValueId is_inside = builder_.emit(Op::ULessThan, types_.numeric(ScalarKind::Bool), {index, length});
        builder_.emit(Native::NextIf, {}, {loop, is_inside});
        builder_.position = {parts[ir::LoopBody].block()};
        fill_body(index);
        builder_.emit(Native::Next, {}, {loop});
        builder_.position = {parts[ir::LoopStep].block()};
        builder_.emit(Native::Next, {}, {loop, builder_.emit(Op::IAdd, type, {index, builder_.one(type)})});
        builder_.position = outer;
    }

    TypeId strip_struct(TypeId id) {
        const ir::Struct& structure = *types_[id].structure;
        if (!structure.members[0].offset) {
            return id;
        }
        const std::span<ir::Member> members = module_.arena.make_array<ir::Member>(structure.members.size());
        for (size_t index = 0; index < members.size(); ++index) {
            const ir::Member& member = structure.members[index];
            members[index] = {.declaration = {member.declaration.name}, .type = strip_layout(member.type)};
        }
        return types_.structure(module_.arena.make(ir::Struct{structure.name, members}));
    }

    TypeId strip_layout(TypeId id) {
        const ir::Type type = types_[id];
        if (!type.is_aggregate()) {
            return id;
        }
        if (!summary_of(id).bare) {
            const TypeId bare =
                type.kind == TypeKind::Array ? types_.array(strip_layout(type.element), type.length) : strip_struct(id);
            summaries_[id.index()].bare = bare;
        }
        return summary_of(id).bare;
    }

    /// The versions of SPIR-V that have OpCopyLogical allow a local variable no layout.
    TypeId local_type(TypeId type) {
        return has_copy_logical_ ? strip_layout(type) : type;
    }

    ValueId copy_logically(ValueId value, TypeId type) {
        return module_[value].type == type ? value : builder_.emit(Op::CopyLogical, type, {value});
    }

    ValueId copy_elements(ValueId value, TypeId result_type) {
        const TypeId type = local_type(result_type);
        const ValueId source = put_in_memory(copy_logically(value, local_type(module_[value].type)));
        const ValueId target = builder_.local_variable(type);
        for_each_index(type, [&](ValueId index) {
            const ValueId element = load_element(source, index);
            const ValueId copy = copy_part(element, types_[type].element);
            builder_.store(builder_.access(target, index), copy);
        });
        return copy_logically(builder_.load(target), result_type);
    }

    ValueId compare_elements(ValueId left, ValueId right) {
        const ValueId lefts = put_in_memory(left);
        const ValueId rights = put_in_memory(right);
        const ValueId result = put_in_memory(builder_.bool_constant(true));
        for_each_index(module_[left].type, [&](ValueId index) {
            const ValueId left_element = load_element(lefts, index);
            const ValueId is_equal = builder_.equal(left_element, load_element(rights, index));
            const ValueId so_far = builder_.load(result);
            builder_.store(result, builder_.emit(Op::LogicalAnd, module_[so_far].type, {so_far, is_equal}));
        });
        return builder_.load(result);
    }

    ir::Module& module_;
    ir::Types& types_;
    ir::Builder builder_;
    bool has_copy_logical_;
    ArenaVector<Summary> summaries_;  ///< By type.
    ir::InternTable<ir::FunctionId> helpers_;
};

}  // namespace

void expand_aggregates(ir::Module& module, bool has_copy_logical) {
    if (module.may_have({Native::Equal, Native::Relayout})) {
        Expansion(module, has_copy_logical).run();
    }
}

}  // namespace sheen::passes
