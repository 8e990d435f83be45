#include "spirv/validate/specialized_operation.h"

#include <algorithm>

namespace sheen::spirv::validate {

const Instruction* specialized_operation(Arena& arena, const Instruction& constant) {
    constexpr size_t opcode_word = 3;
    constexpr size_t opcode_operand = 2;
    Instruction operation = constant;
    operation.op = constant.word_as<Op>(opcode_word);
    if (operation.op >= Op::AccessChain && operation.op <= Op::InBoundsPtrAccessChain) {
        return nullptr;
    }
    --operation.word_count;
    --operation.operand_count;

    const std::span<uint32_t> words = arena.make_array<uint32_t>(operation.word_count);
    words[0] = (uint32_t{operation.word_count} << 16U) | constant.word(opcode_word);
    words[1] = constant.type;
    words[2] = constant.result;
    const std::span<const uint32_t> rest = constant.words_from(opcode_word + 1);
    std::copy(rest.begin(), rest.end(), words.begin() + opcode_word);
    operation.words = words.data();

    const std::span<OperandPlace> places = arena.make_array<OperandPlace>(operation.operand_count);
    std::copy_n(constant.places, opcode_operand, places.begin());
    for (size_t index = opcode_operand; index < places.size(); ++index) {
        places[index] = constant.places[index + 1];
        --places[index].offset;
    }
    operation.places = places.data();
    return arena.make(operation);
}

}  // namespace sheen::spirv::validate
