// The graphs of SPV_ARM_graph. The order of their instructions is part of the module's layout.

#include <algorithm>

#include "base/sort.h"
#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

/// An instruction that lays claim to something that no other may.
template <typename Key>
struct Claim {
    Key key;
    const Instruction* instruction;
};

template <typename Key>
void sort_claims(ArenaVector<Claim<Key>>& claims) {
    sort(claims, [](const Claim<Key>& left, const Claim<Key>& right) {
        return left.key != right.key ? left.key < right.key : left.instruction < right.instruction;
    });
}

/// An input or an output of a graph, or one element of it.
struct Port {
    uint64_t index = 0;               ///< Among the inputs and then the outputs.
    std::optional<uint64_t> element;  ///< None for the whole.

    bool operator==(const Port&) const = default;

    bool operator<(const Port& other) const {
        return index != other.index ? index < other.index : element < other.element;
    }
};

/// The types of the inputs, then those of the outputs.
std::span<const ResultId> port_types(const Instruction& graph_type) {
    return graph_type.words_from(3);
}

class GraphChecker {
public:
    explicit GraphChecker(Validator& validator) : validator_(validator) {}

    void check(const Instruction& instruction) {
        switch (instruction.op) {
            case Op::TypeGraphARM:
                check_type(instruction);
                break;
            case Op::GraphConstantARM:
                check_constant(instruction);
                break;
            case Op::GraphEntryPointARM:
                check_entry_point(instruction);
                break;
            case Op::GraphARM:
                begin_graph(instruction);
                break;
            case Op::GraphInputARM:
                check_port(instruction, 3, instruction.type);
                break;
            case Op::GraphSetOutputARM:
                check_port(instruction, 2, validator_.definition(instruction.word(1)).type);
                break;
            case Op::GraphEndARM:
                end_graph();
                break;
            default:
                break;
        }
    }

    void finish() {
        if (!has_entry_point_) {
            validator_.fail(validator_.nowhere(),
                            "a module with the GraphARM capability needs an OpGraphEntryPointARM");
        }
        sort_claims(constants_);
        for (size_t index = 1; index < constants_.size(); ++index) {
            if (constants_[index].key == constants_[index - 1].key) {
                validator_.fail(*constants_[index].instruction, "another graph constant already has the number {}",
                                constants_[index].key);
            }
        }
    }

private:
    void check_type(const Instruction& type) {
        if (port_types(type).size() <= type.word(2)) {
            validator_.fail(type, "a graph needs an output, so its type must list more than {} types, not {}",
                            type.word(2), port_types(type).size());
        }
        for (const ResultId port : port_types(type)) {
            const TypeFacts& facts = validator_.type(port);
            if (validator_.type(facts.is_array() ? facts.element : port).op != Op::TypeTensorARM) {
                validator_.fail(type, "a graph's inputs and outputs must be tensors or arrays of them, not {}",
                                validator_.describe(port));
            }
        }
    }

    void check_constant(const Instruction& constant) {
        constants_.push_back(validator_.arena, {constant.word(3), &constant});
        if (validator_.type(constant.type).op != Op::TypeTensorARM) {
            validator_.fail(constant, "a graph constant must be a tensor, not {}", validator_.describe(constant.type));
        }
    }

    bool check_entry_point(const Instruction& entry_point) {
        has_entry_point_ = true;
        const Instruction& graph = validator_.definition(entry_point.word(1));
        if (graph.op != Op::GraphARM) {
            return validator_.fail(entry_point, "a graph entry point must name an OpGraphARM, and {} is an {}",
                                   validator_.name(graph.result), spell(graph.op));
        }
        const Instruction& type = validator_.definition(graph.type);
        const std::span<const ResultId> variables = entry_point.words_from(entry_point.word_after_text(2));
        if (type.op != Op::TypeGraphARM) {
            return false;
        }
        if (variables.size() != port_types(type).size()) {
            return validator_.fail(entry_point,
                                   "the graph needs a variable for each of its {} inputs and outputs, not {}",
                                   port_types(type).size(), variables.size());
        }
        for (size_t index = 0; index < variables.size(); ++index) {
            check_interface(entry_point, validator_.definition(variables[index]), port_types(type)[index]);
        }
        return true;
    }

    void check_interface(const Instruction& entry_point, const Instruction& variable, ResultId wanted) {
        const TypeFacts& pointer = validator_.type(variable.type);
        if (variable.op != Op::Variable || pointer.storage != StorageClass::UniformConstant) {
            validator_.fail(entry_point, "{} must be a variable in UniformConstant storage",
                            validator_.name(variable.result));
        } else if (pointer.element != wanted) {
            validator_.fail(entry_point, "{} must hold {}, as the graph's type says, not {}",
                            validator_.name(variable.result), validator_.describe(wanted),
                            validator_.describe(pointer.element));
        }
    }

    void begin_graph(const Instruction& graph) {
        graph_type_ = &validator_.definition(graph.type);
        if (graph_type_->op != Op::TypeGraphARM) {
            validator_.fail(graph, "a graph's type must be an OpTypeGraphARM, not {}", validator_.describe(graph.type));
        }
    }

    /// The index is at the word `at`, and the element, if any, follows it.
    bool check_port(const Instruction& instruction, size_t at, ResultId given) {
        for (const ResultId index : instruction.words_from(at)) {
            if (!validator_.type_of(index).is_int32()) {
                return validator_.fail(instruction, "an index must be a 32-bit integer, not {}",
                                       validator_.describe(validator_.definition(index).type));
            }
        }
        const std::optional<uint64_t> index = validator_.constant_value(instruction.word(at));
        const std::span<const ResultId> types = port_types(*graph_type_);
        const size_t input_count = graph_type_->word(2);
        if (!index || graph_type_->op != Op::TypeGraphARM || input_count >= types.size()) {
            return true;
        }
        const bool is_input = instruction.op == Op::GraphInputARM;
        const size_t count = is_input ? input_count : types.size() - input_count;
        if (*index >= count) {
            return validator_.fail(instruction, "the index must be below {}, the number of the graph's {}", count,
                                   is_input ? "inputs" : "outputs");
        }
        const Port port = {*index + (is_input ? 0 : input_count), validator_.constant_value(instruction.word(at + 1))};
        const bool has_element = instruction.word_count > at + 1;
        if (!has_element || port.element) {
            ports_.push_back(validator_.arena, {port, &instruction});
        }
        const TypeFacts& whole = validator_.type(types[port.index]);
        if (has_element && !check_element(instruction, whole, port)) {
            return false;
        }
        const ResultId wanted = has_element ? whole.element : whole.id;
        return given == wanted || validator_.fail(instruction, "the graph's type asks for {} here, not {}",
                                                  validator_.describe(wanted), validator_.describe(given));
    }

    bool check_element(const Instruction& instruction, const TypeFacts& whole, const Port& port) {
        if (!whole.is_array()) {
            return validator_.fail(instruction, "an element index needs an array, not {}",
                                   validator_.describe(whole.id));
        }
        const std::optional<uint64_t> length = validator_.constant_value(whole.declaration->word(3));
        return !length || !port.element || *port.element < *length ||
               validator_.fail(instruction, "the element index must be below the array's length of {}", *length);
    }

    void end_graph() {
        sort_claims(ports_);
        for (size_t index = 1; index < ports_.size(); ++index) {
            const Port& earlier = ports_[index - 1].key;
            const Port& port = ports_[index].key;
            if (earlier.index == port.index && (!earlier.element || earlier.element == port.element)) {
                validator_.fail(*ports_[index].instruction,
                                "two instructions can name one input or output only by different elements");
            }
        }
        ports_.truncate(0);
    }

    Validator& validator_;
    const Instruction* graph_type_ = &validator_.nowhere();
    ArenaVector<Claim<uint32_t>> constants_;
    ArenaVector<Claim<Port>> ports_;
    bool has_entry_point_ = false;
};

}  // namespace

void check_graphs(Validator& validator) {
    if (!validator.has(Capability::GraphARM)) {
        return;
    }
    GraphChecker checker(validator);
    for (const Instruction& instruction : validator.module.instructions()) {
        checker.check(instruction);
    }
    checker.finish();
}

}  // namespace sheen::spirv::validate
