#include "write/spirv/flow.h"

#include "passes/analysis/walk.h"

namespace sheen::write {

using spirv::Op;

Flow::Flow(Output& output) : output_(output), memory_(output.memory) {
    memory_.targets.clear();
    memory_.edges.clear();
}

TargetId Flow::add_target(ir::ValueId receiver) {
    memory_.targets.push_back({.label = output_.new_id(), .receiver = receiver});
    return TargetId(static_cast<uint32_t>(memory_.targets.size() - 1));
}

TargetId Flow::open_region(ir::ValueId region) {
    const TargetId merge = add_target(output_.module[region].next);
    memory_.value_ids[region.index()] = merge.index();
    return merge;
}

size_t Flow::receiver_count(TargetId target) const {
    size_t count = 0;
    for (ir::ValueId id = memory_.targets[target.index()].receiver; passes::is_receiver(output_.module, id);
         id = output_.module[id].next) {
        ++count;
    }
    return count;
}

uint32_t Flow::link(TargetId target, ir::Operands values) {
    Target& block = memory_.targets[target.index()];
    block.is_linked = true;
    if (!values.empty()) {
        memory_.edges.push_back({current_label_, values, block.last_edge});
        block.last_edge = static_cast<uint32_t>(memory_.edges.size() - 1);
    }
    return block.label;
}

void Flow::begin_block(uint32_t label) {
    memory_.code.emit(Op::Label, label);
    current_label_ = label;
}

void Flow::begin_block(TargetId target) {
    begin_block(label(target));
    write_phis(memory_.targets[target.index()], false);
}

size_t Flow::begin_header(TargetId target) {
    begin_block(label(target));
    const size_t phis = memory_.code.size();
    write_phis(memory_.targets[target.index()], true);
    return phis;
}

void Flow::close_header(TargetId target, size_t phis) {
    const OptionalNumber last_edge = memory_.targets[target.index()].last_edge;
    if (!last_edge) {
        return;
    }
    Section& code = memory_.code;
    const Edge& back_edge = memory_.edges[*last_edge];
    for (const ir::Operand& value : back_edge.values) {
        phis += code[phis] >> 16U;
        code[phis - 2] = word_of(output_, value);
        code[phis - 1] = back_edge.from;
    }
}

void Flow::close_idle_header(TargetId target, size_t phis) {
    Section& code = memory_.code;
    for (size_t count = receiver_count(target); count > 0; --count) {
        const uint32_t itself = code[phis + 2];
        phis += code[phis] >> 16U;
        code[phis - 2] = itself;
        code[phis - 1] = current_label_;
    }
    code.emit(Op::Branch, label(target));
}

uint32_t Flow::only_input(const Target& target, size_t position) {
    uint32_t only = 0;
    for (OptionalNumber edge = target.last_edge; edge; edge = memory_.edges[*edge].previous) {
        const uint32_t input = word_of(output_, memory_.edges[*edge].values[position]);
        if (only != 0 && input != only) {
            return 0;
        }
        only = input;
    }
    return only;
}

void Flow::write_phis(const Target& target, bool awaits_back_edge) {
    Section& code = memory_.code;
    size_t position = 0;
    for (ir::ValueId id = target.receiver; passes::is_receiver(output_.module, id);
         id = output_.module[id].next, ++position) {
        const bool needs_own_id = awaits_back_edge || output_.module[id].flags.has(ir::Flag::NonUniform);
        if (const uint32_t only = needs_own_id ? 0 : only_input(target, position)) {
            memory_.value_ids[id.index()] = only;
            continue;
        }
        code.begin(target.last_edge ? Op::Phi : Op::Undef);
        code.add(id_of(output_, output_.module[id].type));
        code.add(define(output_, id));
        for (OptionalNumber edge = target.last_edge; edge; edge = memory_.edges[*edge].previous) {
            code.add(word_of(output_, memory_.edges[*edge].values[position]));
            code.add(memory_.edges[*edge].from);
        }
        if (awaits_back_edge) {
            code.add(0);
            code.add(0);
        }
        output_.check(instruction_words, code.end());
    }
}

}  // namespace sheen::write
