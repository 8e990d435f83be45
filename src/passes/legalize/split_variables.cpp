#include "passes/legalize/split_variables.h"

#include "base/join.h"
#include "diag/diagnostics.h"
#include "passes/analysis/pointer_operands.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/assign_locations.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::Decoration;
using spirv::Op;

ValueId add_member(ir::Module& module, ValueId variable, uint32_t index, OptionalNumber& location) {
    const ir::Member& member = module.types[module.type_of(variable).element].structure->members[index];
    const ValueId id =
        add_global_variable(module, module.type_of(variable).storage, member.type, {}, module.span(variable), variable);
    std::string_view name = member.declaration.name;
    if (const std::string_view prefix = declared_name(module, variable); !prefix.empty()) {
        name = name.empty() ? diag::format_text(module.arena, "{}_member{}", prefix, index)
                            : join(module.arena, {prefix, "_", name});
    }
    module.adopt_declaration(id, {name, decorations_on(module, variable)});
    if (location) {
        set_decoration(module, id, Decoration::Location, location);
    }
    for (const ir::Decoration& decoration : member.declaration.decorations) {
        if (decoration.kind == Decoration::RelaxedPrecision) {
            module[id].flags.add(ir::Flag::Relaxed);
        } else {
            set_decoration(module, id, decoration.kind, decoration.value);
        }
    }
    location = decoration_value(module.declaration(id), Decoration::Location);
    if (location) {
        location = *location + location_count(module, member.type);
    }
    return id;
}

std::span<ValueId> add_members(ir::Module& module, ValueId variable) {
    const size_t count = module.types[module.type_of(variable).element].structure->members.size();
    const std::span<ValueId> members = module.arena.make_array<ValueId>(count);
    OptionalNumber location = decoration_value(module.declaration(variable), Decoration::Location);
    for (uint32_t index = 0; index < count; ++index) {
        members[index] = add_member(module, variable, index, location);
    }
    return members;
}

/// Makes a chain start at the member that it selects. Returns that member if the chain ends there, and so is gone.
ValueId shorten_chain(ir::Module& module, ValueId id, std::span<const ValueId> members) {
    ir::Instruction& chain = module[id];
    const ValueId member = members[module.scalar(chain.operands[1].value()).bits];
    if (chain.operands.size() == 2) {
        module.remove(id);
        return member;
    }
    chain.operands = chain.operands.subspan(1);
    chain.operands[0] = member;
    return id;
}

void rewrite_whole_access(ir::Module& module, ValueId id, std::span<const ValueId> members) {
    const ir::Instruction instruction = module[id];
    ir::Builder builder(module);
    build_before(builder, id);
    if (instruction.opcode == Op::Load) {
        const std::span<ir::Operand> parts = module.arena.make_array<ir::Operand>(members.size());
        for (size_t index = 0; index < members.size(); ++index) {
            parts[index] = builder.load(members[index]);
        }
        module.replace(id, builder.composite(instruction.type, parts));
    } else if (instruction.opcode == Op::Store) {
        for (uint32_t index = 0; index < members.size(); ++index) {
            builder.store(members[index], builder.extract(instruction.operands[1].value(), index));
        }
        module.remove(id);
    }
}

/// `replacements` is by value, and has none for most.
void replace_pointers(ir::Module& module, std::span<const ValueId> replacements) {
    for (uint32_t index = 0; index < replacements.size(); ++index) {
        visit_pointer_operands(module[ValueId(index)], [&](ir::Operand& pointer) {
            const ValueId replacement = pointer.word < replacements.size() ? replacements[pointer.word] : ValueId();
            pointer.word = replacement ? replacement.index() : pointer.word;
        });
    }
}

}  // namespace

std::span<const std::span<ValueId>> split_variables(ir::Module& module, std::span<const ValueId> variables) {
    if (variables.empty()) {
        return {};
    }
    const auto members = module.arena.make_array<std::span<ValueId>>(module.value_count());
    for (const ValueId variable : variables) {
        members[variable.index()] = add_members(module, variable);
        module.remove(variable);
    }
    const std::span<ValueId> replacements = module.arena.make_array<ValueId>(members.size());
    for (uint32_t index = 0; index < members.size(); ++index) {
        const ir::Instruction& user = module[ValueId(index)];
        if (user.operands.empty() || !user.operands[0].is_value() || user.operands[0].word >= members.size()) {
            continue;
        }
        const std::span<const ValueId> own = members[user.operands[0].word];
        if (own.empty() || !user.block) {
            continue;
        }
        if (is_access_chain(user.opcode)) {
            replacements[index] = shorten_chain(module, ValueId(index), own);
        } else {
            rewrite_whole_access(module, ValueId(index), own);
        }
    }
    replace_pointers(module, replacements);
    resolve_aliases(module);
    return members;
}

}  // namespace sheen::passes
