#include "write/spirv/flow.h"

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
    for (ir::ValueId id = memory_.targets[target.index()].receiver; is_receiver(id); id = output_.module[id].next) {
        ++count;
    }
    return count;
}

uint32_t Flow::link(TargetId target, ir::Operands values) {
    Target& block = memory_.targets[target.index()];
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

bool Flow::is_receiver(ir::ValueId id) const {
    return id &&
           (output_.module[id].opcode == ir::Native::Parameter || output_.module[id].opcode == ir::Native::Result);
}

void Flow::write_phis(const Target& target, bool awaits_back_edge) {
    Section& code = memory_.code;
    size_t position = 0;
    for (ir::ValueId id = target.receiver; is_receiver(id); id = output_.module[id].next) {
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
        ++position;
    }
}

}  // namespace sheen::write
