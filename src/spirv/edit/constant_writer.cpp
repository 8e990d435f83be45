#include "spirv/edit/constant_writer.h"

#include "spirv/edit/words.h"

namespace sheen::spirv {

using Form = ConstantValue::Form;

bool ConstantWriter::write(const ConstantValue& value) {
    const uint32_t old_bound = bound_;
    const bool can_write = plan(value);
    for (const ConstantValue* planned : planned_) {
        if (can_write) {
            declare(*planned);
        } else {
            new_ids_.erase(planned);
        }
    }
    bound_ = can_write ? bound_ : old_bound;
    return can_write;
}

bool ConstantWriter::plan(const ConstantValue& value) {
    struct Visit {
        const ConstantValue* value;
        size_t next_part;
    };
    constexpr size_t words_before_parts = 3;
    planned_.clear();
    std::vector<Visit> path = {{&value, 0}};
    while (!path.empty()) {
        const ConstantValue& current = *path.back().value;
        if (current.form == Form::Unknown || current.parts.size() + words_before_parts > most_instruction_words ||
            (current.id == 0 && bound_ == UINT32_MAX)) {
            return false;
        }
        if (path.back().next_part < current.parts.size()) {
            const ConstantValue* part = current.parts[path.back().next_part++];
            if (id_of(*part) == 0) {
                path.push_back({part, 0});
            }
            continue;
        }
        if (current.id == 0) {
            new_ids_[&current] = bound_++;
        }
        planned_.push_back(&current);
        path.pop_back();
    }
    return true;
}

void ConstantWriter::declare(const ConstantValue& value) {
    operands_.clear();
    Op op = Op::ConstantNull;
    if (value.form == Form::Scalar && value.kind == ScalarKind::Bool) {
        op = value.scalar.as_bool() ? Op::ConstantTrue : Op::ConstantFalse;
    } else if (value.form == Form::Scalar) {
        op = Op::Constant;
        operands_.push_back(static_cast<uint32_t>(value.scalar.bits));
        if (bit_width(value.kind) == 64) {
            operands_.push_back(static_cast<uint32_t>(value.scalar.bits >> 32U));
        }
    } else if (value.form != Form::Null) {
        op = value.form == Form::Composite ? Op::ConstantComposite : Op::ConstantCompositeReplicateEXT;
        for (const ConstantValue* part : value.parts) {
            operands_.push_back(id_of(*part));
        }
    }
    append_instruction(words_, op, {value.type, id_of(value)}, operands_);
}

ResultId ConstantWriter::id_of(const ConstantValue& value) const {
    if (value.id != 0) {
        return value.id;
    }
    const auto found = new_ids_.find(&value);
    return found == new_ids_.end() ? 0 : found->second;
}

}  // namespace sheen::spirv
