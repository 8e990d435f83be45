// What a variable pointer may point to: SPIR-V 1.6, section 2.16.1.
//
// Facts flow along a graph whose nodes are instructions. A function stands for what it returns, and a variable that
// holds pointers for all that is stored in it. A node's facts only grow, and can do so a few times, so time is linear.

#include "spirv/validate/pointer_flow.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

struct PointerFacts {
    ResultId origin = 0;  ///< A variable that it may point into.
    bool has_many_origins = false;
    bool is_variable = false;
    bool is_inside_matrix = false;
    bool is_at_block_array = false;  ///< An untyped pointer's own type cannot say so.

    /// Returns whether that added anything.
    bool absorb(const PointerFacts& other) {
        const PointerFacts before = *this;
        origin = origin != 0 ? origin : other.origin;
        has_many_origins = has_many_origins || other.has_many_origins || (other.origin != 0 && other.origin != origin);
        is_variable = is_variable || other.is_variable;
        is_inside_matrix = is_inside_matrix || other.is_inside_matrix;
        is_at_block_array = is_at_block_array || other.is_at_block_array;
        return *this != before;
    }

    bool operator==(const PointerFacts&) const = default;
};

bool has_indexes(const Instruction& instruction) {
    const ChainShape shape = chain_shape(instruction.op);
    return shape.base_word != 0 && instruction.word_count > shape.first_index_word();
}

bool enters_matrix(const Validator& validator, const Instruction& chain) {
    const ChainShape shape = chain_shape(chain.op);
    if (shape.base_word == 0) {
        return false;
    }
    ResultId reached = shape.is_untyped() ? chain.word(3) : validator.type_of(chain.word(3)).element;
    for (const ResultId index : chain.words_from(shape.first_index_word())) {
        const TypeFacts& whole = validator.type(reached);
        if (whole.op == Op::TypeMatrix) {
            return true;
        }
        const uint64_t member = validator.constant_value(index).value_or(0);
        reached = member < whole.members().size() ? whole.members()[member] : whole.element;
    }
    return false;
}

class PointerFlow {
public:
    explicit PointerFlow(Validator& validator)
        : validator_(validator),
          roots_(validator),
          facts_(validator.arena.make_array<PointerFacts>(validator.module.instructions().size())),
          parameters_(validator.arena, validator.module.instructions().size()),
          successors_(validator.arena, validator.module.instructions().size()) {
        for_each_parameter([this](uint32_t function, ResultId) { parameters_.count(function); });
        parameters_.allocate(validator.arena);
        for_each_parameter([this](uint32_t function, ResultId id) { parameters_.add(function, id); });
        for (const Instruction& instruction : validator.module.instructions()) {
            add_sources(instruction);
            add_handovers(instruction);
        }
        spread();
    }

    PointerFacts operator[](ResultId pointer) const {
        return is_tracked(validator_.type_of(pointer)) ? facts_[validator_.definition(pointer).index] : PointerFacts();
    }

private:
    struct Edge {
        uint32_t from;
        uint32_t to;
    };

    bool is_tracked(const TypeFacts& type) const {
        return type.is_pointer() && allows_variable_pointers(validator_, type.storage);
    }

    template <typename Visit>
    void for_each_parameter(const Visit& visit) const {
        for (const FunctionView& function : validator_.outline.functions()) {
            for (const Instruction& instruction : function.instructions) {
                if (instruction.op == Op::FunctionParameter) {
                    visit(function.declaration().index, instruction.result);
                }
            }
        }
    }

    void connect(ResultId from, ResultId to) {
        const Instruction& source = validator_.definition(from);
        const Instruction& target = validator_.definition(to);
        if (source && target) {
            edges_.push_back(validator_.arena, {source.index, target.index});
        }
    }

    void hand_over(ResultId value, ResultId to) {
        if (is_tracked(validator_.type_of(value))) {
            connect(value, to);
        }
    }

    /// Where the instruction's result comes from.
    void add_sources(const Instruction& instruction) {
        if (!is_tracked(validator_.type(instruction.type))) {
            return;
        }
        const bool is_origin = is_variable(instruction.op);
        facts_[instruction.index] = {
            .origin = is_origin ? instruction.result : 0,
            .is_variable = makes_variable_pointer(instruction.op),
            .is_inside_matrix = enters_matrix(validator_, instruction),
            .is_at_block_array = is_origin && is_block_array(validator_, stored_type(validator_, instruction))};
        if (instruction.op == Op::Load) {
            connect(roots_[instruction.word(3)].result, instruction.result);
        } else if (instruction.op == Op::FunctionCall) {
            connect(instruction.word(3), instruction.result);
        } else {
            for (const OperandPlace& operand : instruction.operands()) {
                hand_over(operand.kind == OperandKind::IdRef ? instruction.word(operand.offset) : 0,
                          instruction.result);
            }
        }
    }

    /// Where the instruction puts its operands.
    void add_handovers(const Instruction& instruction) {
        if (instruction.op == Op::Store) {
            hand_over(instruction.word(2), roots_[instruction.word(1)].result);
        } else if (is_variable(instruction.op)) {
            hand_over(initializer_of(instruction), instruction.result);
        } else if (instruction.op == Op::ReturnValue) {
            const FunctionView* function = validator_.outline.function_around(instruction);
            hand_over(instruction.word(1), function != nullptr ? function->declaration().result : 0);
        } else if (instruction.op == Op::FunctionCall) {
            const std::span<const ResultId> arguments = instruction.words_from(4);
            const std::span<const ResultId> parameters = parameters_[validator_.definition(instruction.word(3)).index];
            for (size_t index = 0; index < arguments.size() && index < parameters.size(); ++index) {
                hand_over(arguments[index], parameters[index]);
            }
        }
    }

    void spread() {
        for (const Edge& edge : edges_) {
            successors_.count(edge.from);
        }
        successors_.allocate(validator_.arena);
        for (const Edge& edge : edges_) {
            successors_.add(edge.from, edge.to);
        }
        while (!edges_.empty()) {
            const Edge edge = edges_.back();
            edges_.pop_back();
            PointerFacts passed = facts_[edge.from];
            passed.is_at_block_array =
                passed.is_at_block_array && !has_indexes(validator_.module.instructions()[edge.to]);
            if (!facts_[edge.to].absorb(passed)) {
                continue;
            }
            for (const uint32_t next : successors_[edge.to]) {
                edges_.push_back(validator_.arena, {edge.to, next});
            }
        }
    }

    Validator& validator_;
    PointerRoots roots_;
    std::span<PointerFacts> facts_;
    Grouped<ResultId> parameters_;
    Grouped<uint32_t> successors_;
    ArenaVector<Edge> edges_;  ///< Those that facts have yet to cross.
};

bool check_pointee(Validator& validator, const Instruction& instruction, const TypeFacts& pointee) {
    if (is_block_array(validator, pointee)) {
        return validator.fail(instruction, "a variable pointer cannot point to an array of blocks");
    }
    return !pointee.holds.has(Holds::Matrix) ||
           validator.fail(instruction, "a variable pointer cannot point to a matrix, or to what holds one");
}

void check_made_pointer(Validator& validator, const Instruction& instruction, const PointerFacts& facts) {
    if (!check_pointee(validator, instruction, validator.type(validator.type(instruction.type).element))) {
        return;
    }
    const bool is_choice = instruction.op == Op::Select || instruction.op == Op::Phi;
    if (facts.is_at_block_array) {
        validator.fail(instruction, "a variable pointer cannot point to an array of blocks");
    } else if (facts.is_inside_matrix) {
        validator.fail(instruction, "a variable pointer cannot point to a column or a component of a matrix");
    } else if (is_choice && facts.has_many_origins && !validator.has(Capability::VariablePointers)) {
        validator.fail(instruction,
                       "choosing among pointers into different buffers needs the capability VariablePointers");
    }
}

/// An untyped pointer points to whatever its user takes it for.
void check_untyped_use(Validator& validator, const PointerFlow& flow, const Instruction& instruction, ResultId pointer,
                       ResultId pointee) {
    if (validator.type_of(pointer).op == Op::TypeUntypedPointerKHR && flow[pointer].is_variable) {
        check_pointee(validator, instruction, validator.type(pointee));
    }
}

void check_use(Validator& validator, const PointerFlow& flow, const Instruction& instruction) {
    if (instruction.op == Op::ArrayLength || instruction.op == Op::UntypedArrayLengthKHR) {
        if (flow[instruction.word(instruction.op == Op::ArrayLength ? 3 : 4)].is_variable) {
            validator.fail(instruction, "an array's length cannot be asked for through a variable pointer");
        }
    } else if (instruction.op == Op::Load) {
        check_untyped_use(validator, flow, instruction, instruction.word(3), instruction.type);
    } else if (instruction.op == Op::Store) {
        check_untyped_use(validator, flow, instruction, instruction.word(1),
                          validator.definition(instruction.word(2)).type);
    } else if (chain_shape(instruction.op).is_untyped()) {
        check_untyped_use(validator, flow, instruction, instruction.word(4), instruction.word(3));
    }
}

}  // namespace

void check_variable_pointers(Validator& validator) {
    const PointerFlow flow(validator);
    for (const Instruction& instruction : validator.module.instructions()) {
        if (makes_variable_pointer(instruction.op) && flow[instruction.result].is_variable) {
            check_made_pointer(validator, instruction, flow[instruction.result]);
        }
        check_use(validator, flow, instruction);
    }
}

}  // namespace sheen::spirv::validate
