#include "passes/legalize/split_array_copies.h"

#include <algorithm>

#include "passes/analysis/uses.h"
#include "passes/legalize/build_loops.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

/// A longer array is copied in a loop, where its elements can be named by a variable.
constexpr uint64_t longest_unrolled = 8;

/// Bounds the parts of all the copies of a module.
constexpr uint32_t part_limit = 1U << 18U;

/// Where the parts of a value come from.
struct Source {
    enum class Kind : uint8_t { Value, Memory, Zero };
    Kind kind = Kind::Value;
    ValueId value;  ///< The value itself, or a pointer to it.
};

class Splitter {
public:
    explicit Splitter(ir::Module& module)
        : module_(module),
          types_(module.types),
          builder_(module),
          array_types_(find_array_types(module.types, module.arena)) {}

    void run() {
        move_initializers();
        for (const ir::FunctionId function : order_calls(module_, module_.entry_points[0].function, module_.arena)) {
            builder_.function = function;
            for (const ValueId id : code_in_order(module_, function)) {
                builder_.go_before(id);
                split(id);
            }
        }
    }

private:
    /// The types that this pass adds hold no arrays.
    bool has_array(TypeId type) const {
        return type.index() < array_types_.size() && array_types_[type.index()];
    }

    bool holds_array(ir::Operand operand) const {
        return operand.is_value() && module_[operand.value()].type && has_array(module_[operand.value()].type);
    }

    void move_initializers() {
        const ValueId first = module_[module_[module_.entry_points[0].function].body].first;
        for (const ValueId id : ir::InstructionsOf(module_, module_.globals)) {
            const bool is_ours = is_global_variable(module_, id, spirv::StorageClass::Private);
            if (is_ours && !module_[id].operands.empty() && holds_array(module_[id].operands[0])) {
                builder_.go_before(first);
                builder_.store(id, builder_.operand(id, 0));
                module_[id].operands = {};
            }
        }
    }

    void split(ValueId id) {
        const ir::Instruction instruction = module_[id];
        if (instruction.opcode == Op::Store && holds_array(instruction.operands[1])) {
            const ValueId value = instruction.operands[1].value();
            if (module_[value].opcode != Native::Parameter && copy(instruction.operands[0].value(), source_of(value))) {
                module_.remove(id);
            }
        } else if (instruction.opcode == Native::Equal && holds_array(instruction.operands[0])) {
            const Source left = source_of(instruction.operands[0].value());
            const Source right = source_of(instruction.operands[1].value());
            if (const ValueId result = compare(module_[instruction.operands[0].value()].type, left, right)) {
                module_.replace(id, result);
            }
        } else if (instruction.opcode == Native::Call) {
            for (ir::Operand& argument : instruction.operands) {
                if (holds_array(argument) && module_[argument.value()].opcode != Native::Parameter) {
                    argument = builder_.load(in_memory(argument.value()));
                }
            }
        } else if (instruction.opcode == Op::CompositeExtract && holds_array(instruction.operands[0]) &&
                   !holds_array(id) && instruction.operands.size() == 2) {
            module_.replace(id, value_of(part_of(source_of(builder_.operand(id, 0)), instruction.operands[1].word),
                                         instruction.type));
        }
    }

    /// Whether nothing can have changed memory since `load`.
    bool is_fresh(ValueId load) const {
        constexpr uint32_t farthest = 64;
        ValueId id = module_[builder_.position.before].previous;
        for (uint32_t distance = 0; id && id != load && distance < farthest; ++distance) {
            if (module_[id].opcode != Native::Declare &&
                ir::effects_of(module_[id].opcode).has_any({ir::Effect::Writes, ir::Effect::Region})) {
                return false;
            }
            id = module_[id].previous;
        }
        return id == load;
    }

    ValueId copy_to_temporary(TypeId type, Source source) {
        const ValueId temporary = builder_.local_variable(type);
        if (!copy(temporary, source)) {
            builder_.store(temporary, value_of(source, type));
        }
        return temporary;
    }

    ValueId in_memory(ValueId value) {
        const Source source = source_of(value);
        return source.kind == Source::Kind::Memory ? source.value : copy_to_temporary(module_[value].type, source);
    }

    /// With `may_wait`, memory that is unchanged so far is read only as its parts are needed.
    Source source_of(ValueId value, bool may_wait = true) {
        const ir::Instruction instruction = module_[value];
        if (instruction.opcode == Op::ConstantNull || instruction.opcode == Op::Undef) {
            return {Source::Kind::Zero};
        }
        if (!has_array(instruction.type)) {
            return {Source::Kind::Value, value};
        }
        if (instruction.opcode == Op::CompositeExtract && instruction.operands.size() == 2) {
            return part_of(source_of(instruction.operands[0].value(), may_wait), instruction.operands[1].word);
        }
        if (instruction.opcode != Op::Load) {
            return {Source::Kind::Value, value};
        }
        const Source memory = {Source::Kind::Memory, instruction.operands[0].value()};
        if (module_.type_of(memory.value).storage == spirv::StorageClass::UniformConstant ||
            (may_wait && is_fresh(value))) {
            return memory;
        }
        const ir::Position here = builder_.position;
        builder_.go_before(value);
        const ValueId temporary = copy_to_temporary(instruction.type, memory);
        builder_.position = here;
        return {Source::Kind::Memory, temporary};
    }

    Source part_of(Source whole, uint32_t index) {
        if (whole.kind == Source::Kind::Memory) {
            return {whole.kind, builder_.access(whole.value, builder_.int_constant(static_cast<int32_t>(index)))};
        }
        if (whole.kind == Source::Kind::Zero) {
            return whole;
        }
        // The other parts may be stored over what this one was loaded from.
        return module_[whole.value].opcode == Op::CompositeConstruct
                   ? source_of(builder_.operand(whole.value, index), false)
                   : Source{whole.kind, builder_.extract(whole.value, index)};
    }

    ValueId value_of(Source source, TypeId type) {
        if (source.kind == Source::Kind::Zero) {
            ir::Builder among_globals(module_);
            among_globals.position = {module_.globals};
            return among_globals.emit(Op::ConstantNull, type);
        }
        return source.kind == Source::Kind::Memory ? builder_.load(source.value) : source.value;
    }

    /// None if the number is specialized, or too large.
    OptionalNumber take_parts(TypeId id) {
        const ir::Type& type = types_[id];
        if (type.kind == TypeKind::Array && !(type.length && module_.is_constant(type.length))) {
            return {};
        }
        const uint64_t count =
            type.kind == TypeKind::Array ? module_.scalar(type.length).bits : type.structure->members.size();
        parts_ += count;
        return parts_ <= part_limit ? static_cast<uint32_t>(count) : OptionalNumber();
    }

    /// Returns whether it could.
    bool copy(ValueId target, Source source) {
        const TypeId type = module_.type_of(target).element;
        if (!has_array(type)) {
            builder_.store(target, value_of(source, type));
            return true;
        }
        const ValueId length = types_[type].length;
        if (length && source.kind != Source::Kind::Value &&
            (!module_.is_constant(length) || module_.scalar(length).bits > longest_unrolled)) {
            return copy_in_loop(target, source, length);
        }
        const OptionalNumber count = take_parts(type);
        bool is_copied = static_cast<bool>(count);
        for (uint32_t index = 0; is_copied && index < *count; ++index) {
            const Source part = part_of(source, index);
            is_copied = copy(builder_.access(target, builder_.int_constant(static_cast<int32_t>(index))), part);
        }
        return is_copied;
    }

    bool copy_in_loop(ValueId target, Source source, ValueId length) {
        const OpenLoop open = open_counted_loop(builder_, length, "i");
        if (source.kind == Source::Kind::Memory) {
            source.value = builder_.access(source.value, builder_.load(open.counter));
        }
        const bool is_copied = copy(builder_.access(target, builder_.load(open.counter)), source);
        close_counted_loop(builder_, open);
        return is_copied;
    }

    /// None if it cannot.
    ValueId compare(TypeId type, Source left, Source right) {
        if (!has_array(type)) {
            const ValueId left_value = value_of(left, type);
            return builder_.equal(left_value, value_of(right, type));
        }
        ValueId result;
        const uint32_t count = take_parts(type).value_or(0);
        for (uint32_t index = 0; index < count; ++index) {
            const Source left_part = part_of(left, index);
            const ValueId is_equal = compare(types_.part(type, index), left_part, part_of(right, index));
            if (!is_equal) {
                return {};
            }
            result = result ? builder_.emit(Op::LogicalAnd, builder_.type_of(result), {result, is_equal}) : is_equal;
        }
        return result;
    }

    ir::Module& module_;
    ir::Types& types_;
    Rewriter builder_;
    std::span<const bool> array_types_;
    uint64_t parts_ = 0;
};

}  // namespace

void split_array_copies(ir::Module& module) {
    Splitter(module).run();
}

std::span<const bool> find_array_types(const ir::Types& types, Arena& arena) {
    const std::span<bool> has_array = arena.make_array<bool>(types.size());
    for (uint32_t index = 0; index < types.size(); ++index) {
        const ir::Type& type = types[TypeId(index)];
        const auto holds_one = [&](const ir::Member& member) {
            return has_array[member.type.index()];
        };
        has_array[index] = type.structure != nullptr
                               ? std::any_of(type.structure->members.begin(), type.structure->members.end(), holds_one)
                               : type.kind == TypeKind::Array;
    }
    return has_array;
}

}  // namespace sheen::passes
