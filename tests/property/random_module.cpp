#include "random_module.h"

#include <array>
#include <optional>
#include <string>

#include "choices.h"
#include "spirv/binary/module_view.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/grammar.h"

namespace sheen::test {
namespace {

using namespace spirv;

struct NumberType {
    ResultId id = 0;
    ResultId value = 0;  ///< Something of this type.
    uint32_t width = 0;
    bool is_signed = false;
    uint32_t fraction_bits = 0;  ///< Zero for an integer.
};

class ModuleMaker {
public:
    ModuleMaker() {
        for (const uint32_t width : {8U, 16U, 32U, 48U, 64U}) {
            add_integer_type(width, false);
            add_integer_type(width, true);
        }
        add_float_type(16, 10);
        add_float_type(32, 23);
        add_float_type(64, 52);
        add_float_type(16, 7, FPEncoding::BFloat16KHR);
        add_float_type(8, 3, FPEncoding::Float8E4M3EXT);
        add_float_type(8, 2, FPEncoding::Float8E5M2EXT);
        for (unsigned set = 0; set < extended_set_count; ++set) {
            add_import(static_cast<ExtendedSet>(set));
        }
    }

    void add_instruction(uint64_t seed) {
        choices_ = Choices(seed);
        has_skipped_operand_ = false;
        const InstructionInfo& info = choose_instruction();
        const auto op = static_cast<Op>(info.opcode);
        type_ = choices_.one_of(op == Op::Switch || choices_.below(3) == 0 ? integers_ : floats_);
        begin(op);
        if (op == Op::Switch) {
            add_switch_operands();
        } else if (op == Op::ExtInst || op == Op::ExtInstWithForwardRefsKHR) {
            add_extended_operands();
        } else {
            add_operands(info.operands);
        }
        end();
    }

    std::vector<uint32_t> finish() {
        words_[3] = next_id_;
        return words_;
    }

private:
    void begin(Op op) {
        start_ = words_.size();
        words_.push_back(static_cast<uint32_t>(op));
    }

    void end() {
        words_[start_] |= static_cast<uint32_t>(words_.size() - start_) << 16U;
    }

    ResultId add_result() {
        words_.push_back(next_id_);
        return next_id_++;
    }

    void add_integer_type(uint32_t width, bool is_signed) {
        begin(Op::TypeInt);
        const ResultId id = add_result();
        words_.insert(words_.end(), {width, is_signed ? 1U : 0U});
        end();
        begin(Op::Undef);
        words_.push_back(id);
        integers_.push_back({id, add_result(), width, is_signed, 0});
        end();
    }

    void add_float_type(uint32_t width, uint32_t fraction_bits, std::optional<FPEncoding> encoding = {}) {
        begin(Op::TypeFloat);
        floats_.push_back({add_result(), 0, width, false, fraction_bits});
        words_.push_back(width);
        if (encoding) {
            words_.push_back(static_cast<uint32_t>(*encoding));
        }
        end();
    }

    void add_import(ExtendedSet set) {
        const std::string name(extended_set_info(set).name.view());
        begin(Op::ExtInstImport);
        imports_.push_back(add_result());
        add_string(name.ends_with('.') ? name + "101" : name);
        end();
    }

    /// Half of all instructions are the few whose operands vary most.
    const InstructionInfo& choose_instruction() {
        constexpr std::array varied = {Op::Constant, Op::SpecConstant, Op::SpecConstantOp, Op::Switch,
                                       Op::ExtInst,  Op::Decorate,     Op::ExecutionMode};
        const InstructionInfo& any = choices_.one_of(all_instructions());
        const auto op = static_cast<Op>(any.opcode);
        const bool is_in_prelude = op == Op::TypeInt || op == Op::TypeFloat || op == Op::ExtInstImport;
        return is_in_prelude || choices_.below(2) == 0 ? instruction_info(choices_.one_of(varied)) : any;
    }

    void add_switch_operands() {
        words_.push_back(type_.value);
        add_operand(OperandKind::IdRef);
        for (uint32_t count = choices_.below(4); count > 0; --count) {
            add_number(type_);
            add_operand(OperandKind::IdRef);
        }
    }

    void add_extended_operands() {
        const uint32_t set = choices_.below(extended_set_count);
        const InstructionInfo& info = choices_.one_of(extended_set_info(static_cast<ExtendedSet>(set)).instructions);
        words_.push_back(type_.id);
        add_result();
        words_.insert(words_.end(), {imports_[set], info.opcode});
        add_operands(info.operands);
    }

    void add_operation() {
        const InstructionInfo* info = nullptr;
        do {
            info = &choices_.one_of(all_instructions());
        } while (!is_specialization_operation(static_cast<Op>(info->opcode)));
        words_.push_back(info->opcode);
        add_operands(std::span(info->operands.begin() + 2, info->operands.end()));
    }

    void add_operands(std::span<const Operand> operands) {
        for (const Operand& operand : operands) {
            uint32_t count = 1;
            if (operand.quantifier != Quantifier::One) {
                // An optional operand can be there only if all those before it are.
                count = has_skipped_operand_ ? 0 : choices_.below(operand.quantifier == Quantifier::Any ? 4 : 2);
                has_skipped_operand_ = count == 0;
            }
            for (; count > 0; --count) {
                add_operand(operand.kind);
            }
        }
    }

    void add_operand(OperandKind kind) {
        const OperandKindInfo& info = operand_kind_info(kind);
        switch (info.category) {
            case OperandCategory::Id:
                return add_id(kind);
            case OperandCategory::Literal:
                return add_literal(kind);
            case OperandCategory::Pair:
                return add_operands(info.parts);
            case OperandCategory::Mask:
                return add_mask(info);
            case OperandCategory::Value:
                const EnumerantInfo& enumerant = choices_.one_of(info.enumerants);
                words_.push_back(enumerant.value);
                return add_operands(enumerant.parameters);
        }
    }

    void add_id(OperandKind kind) {
        if (kind == OperandKind::IdResult) {
            add_result();
        } else {
            words_.push_back(kind == OperandKind::IdResultType ? type_.id : 1 + choices_.below(next_id_ - 1));
        }
    }

    void add_mask(const OperandKindInfo& info) {
        const size_t mask = words_.size();
        words_.push_back(0);
        for (const EnumerantInfo& bit : info.enumerants) {
            if (choices_.below(3) == 0 && (words_[mask] & bit.value) == 0) {
                words_[mask] |= bit.value;
                add_operands(bit.parameters);
            }
        }
    }

    void add_literal(OperandKind kind) {
        switch (kind) {
            case OperandKind::LiteralString:
                return add_string(choose_text());
            case OperandKind::LiteralContextDependentNumber:
                return add_number(type_);
            case OperandKind::LiteralSpecConstantOpInteger:
                return add_operation();
            default:
                return add_number({.width = 32, .fraction_bits = kind == OperandKind::LiteralFloat ? 23U : 0U});
        }
    }

    /// Half of all floats have an extreme exponent: they are subnormal, or NaNs with a payload.
    void add_number(const NumberType& type) {
        const unsigned spare_bits = 64 - type.width;
        uint64_t bits = choices_.bits();
        bits = (bits >> (choices_.below(2) == 0 ? 0 : choices_.below(64))) << spare_bits;
        bits = type.is_signed ? static_cast<uint64_t>(static_cast<int64_t>(bits) >> spare_bits) : bits >> spare_bits;
        if (type.fraction_bits != 0 && choices_.below(2) == 0) {
            const uint64_t exponent = (uint64_t{1} << (type.width - 1)) - (uint64_t{1} << type.fraction_bits);
            bits = choices_.below(2) == 0 ? bits | exponent : bits & ~exponent;
        }
        words_.push_back(static_cast<uint32_t>(bits));
        if (type.width > 32) {
            words_.push_back(static_cast<uint32_t>(bits >> 32U));
        }
    }

    std::string choose_text() {
        constexpr std::string_view awkward = "\"\\\r\n\t ;%=(,!";
        std::string text(choices_.below(10), ' ');
        for (char& character : text) {
            character = choices_.below(2) == 0 ? choices_.one_of(awkward) : static_cast<char>(1 + choices_.below(255));
        }
        return text;
    }

    void add_string(std::string_view text) {
        const size_t first = words_.size();
        words_.resize(first + text.size() / 4 + 1);
        for (size_t index = 0; index < text.size(); ++index) {
            words_[first + index / 4] |= uint32_t{static_cast<uint8_t>(text[index])} << (8 * (index % 4));
        }
    }

    std::vector<uint32_t> words_ = {magic_number, 0x10600, 0, 0, 0};
    std::vector<NumberType> integers_;
    std::vector<NumberType> floats_;
    std::vector<ResultId> imports_;
    ResultId next_id_ = 1;

    Choices choices_{0};
    size_t start_ = 0;
    NumberType type_;
    bool has_skipped_operand_ = false;
};

}  // namespace

std::vector<uint32_t> random_module(std::span<const uint64_t> seeds) {
    ModuleMaker maker;
    for (const uint64_t seed : seeds) {
        maker.add_instruction(seed);
    }
    return maker.finish();
}

}  // namespace sheen::test
