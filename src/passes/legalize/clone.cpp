#include "passes/legalize/clone.h"

#include <algorithm>

#include "base/sort.h"

namespace sheen::passes {

using ir::ValueId;

Cloner::Cloner(ir::Module& module, Arena& arena) : module_(module), arena_(arena) {
    for (uint32_t index = 0; index < module.inline_decorations.size(); ++index) {
        const ir::Operand target = module.inline_decorations[index].target;
        if (target.is_value()) {
            decorated_.push_back(arena, {target.word, index});
        }
    }
    sort_by(decorated_, &DecoratedValue::value);
}

void Cloner::reset() {
    ++generation_;
}

void Cloner::substitute(ValueId original, ValueId replacement) {
    if (original.index() >= copies_.size()) {
        const std::span<Copy> larger = arena_.make_array<Copy>(module_.value_count() + copies_.size());
        std::ranges::copy(copies_, larger.begin());
        copies_ = larger;
    }
    copies_[original.index()] = {replacement, generation_};
}

ValueId Cloner::copy_of(ValueId original) const {
    while (original.index() >= copies_.size() || copies_[original.index()].generation != generation_) {
        if (module_[original].opcode != ir::Native::Alias) {
            return original;
        }
        original = module_[original].operands[0].value();
    }
    return copies_[original.index()].value;
}

ValueId Cloner::clone(ValueId id, ir::Position position) {
    const ir::Instruction source = module_[id];
    const ValueId copy = module_.add(source.opcode, source.type, source.operands, module_.span(id));
    module_[copy].flags = source.flags;
    module_[copy].declaration = source.declaration;
    module_.insert(copy, position.block, position.before);
    substitute(id, copy);
    if (!decorated_.empty()) {
        copy_inline_decorations(id, copy);
    }
    const std::span<ir::Operand> operands = module_[copy].operands;
    for (ir::Operand& operand : operands) {
        if (operand.is_value()) {
            operand = copy_of(operand.value());
        } else if (operand.kind == ir::OperandKind::Block) {
            operand = clone_block(operand.block());
        }
    }
    return copy;
}

void Cloner::clone_range(ValueId first, ValueId end, ir::Position position) {
    for (ValueId id = first; id != end; id = module_[id].next) {
        clone(id, position);
    }
}

ir::BlockId Cloner::clone_block(ir::BlockId block) {
    const ir::BlockId copy = module_.add_block();
    clone_range(module_[block].first, {}, {copy});
    return copy;
}

void Cloner::copy_inline_decorations(ValueId original, ValueId copy) {
    const std::span<const DecoratedValue> known = decorated_.span();
    auto each = std::ranges::lower_bound(known, original.index(), {}, &DecoratedValue::value);
    for (; each != known.end() && each->value == original.index(); ++each) {
        ir::InlineDecoration decoration = module_.inline_decorations[each->decoration];
        decoration.target = copy;
        decorated_.push_back(arena_, {copy.index(), static_cast<uint32_t>(module_.inline_decorations.size())});
        module_.inline_decorations.push_back(decoration);
    }
}

}  // namespace sheen::passes
