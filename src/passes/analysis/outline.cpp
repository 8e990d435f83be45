#include "passes/analysis/outline.h"

namespace sheen::passes {

using ir::BlockId;
using ir::Native;
using ir::ValueId;

Outline::Outline(const ir::Module& module, Arena& arena)
    : module_(module),
      arena_(arena),
      positions_(arena.make_array<uint32_t>(module.value_count())),
      blocks_(arena.make_array<BlockOutline>(module.block_count())),
      exits_(arena.make_array<Join*>(module.value_count())),
      nexts_(arena.make_array<Join*>(module.value_count())) {
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        visit_block(module[ir::FunctionId(index)].body, {});
    }
}

void Outline::visit_block(BlockId block, ValueId region) {
    BlockOutline& outline = blocks_[block.index()];
    outline.region = region;
    outline.visible.start = ++clock_;
    if (outline.entry != nullptr) {
        outline.entry->position = clock_;
    }
    for (const ValueId id : ir::InstructionsOf(module_, block)) {
        positions_[id.index()] = ++clock_;
        const ir::Operands operands = module_[id].operands;
        const Native opcode = module_[id].opcode.as_native();
        if (opcode == Native::Next || opcode == Native::NextIf) {
            nexts_[operands[0].word]->edges.push_back(arena_, id);
        }
        if (opcode == Native::Exit || opcode == Native::NextIf) {
            exits_[operands[0].word]->edges.push_back(arena_, id);
        }
        if (opcode < Native::If || opcode > Native::Breakable) {
            continue;
        }
        exits_[id.index()] = arena_.make(Join{.region = id, .block = block, .is_exit = true});
        if (opcode == Native::Loop) {
            visit_loop(id);
        } else if (opcode == Native::Switch) {
            visit_switch(id);
        } else {
            for (const ir::Operand& part : operands.subspan(opcode == Native::If ? 1 : 0)) {
                visit_block(part.block(), id);
            }
        }
        exits_[id.index()]->position = ++clock_;
    }
    outline.visible.end = ++clock_;
}

Join* Outline::add_entry(BlockId block, ValueId region) {
    blocks_[block.index()].entry = arena_.make(Join{.region = region, .block = block});
    return blocks_[block.index()].entry;
}

void Outline::visit_loop(ValueId loop) {
    const ir::Operands parts = module_[loop].operands;
    BlockOutline& init = blocks_[parts[ir::LoopInit].word];
    BlockOutline& condition = blocks_[parts[ir::LoopCondition].word];
    for (unsigned part = ir::LoopInit; part <= ir::LoopStep; ++part) {
        nexts_[loop.index()] = part == ir::LoopStep ? condition.entry : add_entry(parts[part + 1].block(), loop);
        visit_block(parts[part].block(), loop);
        if (part >= ir::LoopBody) {
            BlockOutline& outline = blocks_[parts[part].word];
            outline.before = parts[part - 1].block();
            outline.inflow = blocks_[outline.before.index()].visible;
        }
    }
    init.visible.end = clock_;
    condition.visible.end = clock_;
    condition.inflow = init.visible;
}

void Outline::visit_switch(ValueId region) {
    const ir::Operands operands = module_[region].operands.subspan(1);
    Join* fallthrough = nullptr;
    uint32_t run_start = 0;
    bool has_default = false;
    for (const ir::Operand& operand : operands) {
        has_default = has_default || operand.kind == ir::OperandKind::Literal;
        if (operand.kind != ir::OperandKind::Block) {
            continue;
        }
        if (fallthrough == nullptr || fallthrough->edges.empty()) {
            run_start = clock_;
        } else {
            fallthrough->block = operand.block();
            blocks_[operand.word].entry = fallthrough;
            blocks_[operand.word].inflow = {run_start, clock_};
        }
        fallthrough = arena_.make(Join{.region = region});
        nexts_[region.index()] = fallthrough;
        visit_block(operand.block(), region);
    }
    if (!has_default) {
        exits_[region.index()]->edges.push_back(arena_, region);
    }
}

}  // namespace sheen::passes
