#include "spirv/edit/freeze.h"

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/edit/constant_writer.h"
#include "spirv/edit/words.h"

namespace sheen::spirv {
namespace {

constexpr diag::Error frozen_length{"specialized-length", "{} comes to {}, and an array's length must be at least 1"};
constexpr diag::Error frozen_workgroup_size{"specialized-workgroup-size",
                                            "the workgroup's size along {} comes to {}, and must be at least 1"};
constexpr diag::Warning constant_not_folded{"constant-not-folded",
                                            "%{} cannot be evaluated here, so it is left for the driver"};

constexpr size_t bound_word = 3;

/// Says how a value is set or computed, which means nothing on a plain constant.
bool ends_with_freezing(Decoration decoration) {
    return decoration == Decoration::SpecId || decoration == Decoration::NoContraction ||
           decoration == Decoration::NoSignedWrap || decoration == Decoration::NoUnsignedWrap ||
           decoration == Decoration::FPFastMathMode;
}

class Freezer {
public:
    Freezer(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module, const Annotations& annotations,
            const Constants& constants, Freezing freezing)
        : arena_(arena),
          diagnostics_(diagnostics),
          module_(module),
          annotations_(annotations),
          constants_(constants),
          freezing_(freezing),
          states_(arena.make_array<State>(module.instructions().size())),
          writer_(replacements_, module.header().bound) {}

    void run(std::vector<uint32_t>& words) {
        for (const SpecializableConstant& constant : constants_.specializable()) {
            states_[module_.definition(constant.spirv_id).index].is_set = constant.is_set;
        }
        for (const Instruction& instruction : module_.instructions()) {
            if (is_specialization_constant(instruction.op)) {
                freeze(instruction);
            } else if (is_type_declaration(instruction.op) || is_constant_declaration(instruction.op)) {
                states_[instruction.index].is_open = has_open_operand(instruction);
            }
        }
        for (const Instruction& instruction : module_.instructions()) {
            check_sizes(instruction);
        }
        write(words);
    }

private:
    struct State {
        size_t first_word = 0;  ///< Of what replaces the instruction.
        size_t word_count = 0;
        bool is_replaced = false;
        bool is_set = false;
        bool is_open = false;  ///< Whether it still depends on a specialization constant.
        bool is_reported = false;
    };

    bool is_open(ResultId id) const {
        const Instruction& definition = module_.definition(id);
        // The address of a variable may be part of a specialization constant, but not of a plain one.
        return definition && (states_[definition.index].is_open || is_variable(definition.op));
    }

    bool has_open_operand(const Instruction& instruction) const {
        const std::span<const OperandPlace> operands = instruction.operands();
        return std::any_of(operands.begin(), operands.end(), [&](const OperandPlace& place) {
            return place.uses_id() && is_open(instruction.word(place.offset));
        });
    }

    /// As in `gl_WorkGroupSize.x` with only that one frozen.
    bool extracts_frozen_part(const Instruction& instruction) const {
        if (instruction.op != Op::SpecConstantOp || instruction.word_as<Op>(3) != Op::CompositeExtract) {
            return false;
        }
        ResultId part = instruction.word(4);
        for (const uint32_t index : instruction.words_from(5)) {
            const Instruction& composite = module_.definition(part);
            if (composite.op != Op::SpecConstantComposite) {
                break;
            }
            part = composite.word(3 + size_t{index});
        }
        return !is_open(part);
    }

    bool stays_open(const Instruction& instruction) const {
        if (annotations_.has(instruction.result, Decoration::SpecId)) {
            return freezing_ == Freezing::ThoseSet && !states_[instruction.index].is_set;
        }
        return has_open_operand(instruction) && !extracts_frozen_part(instruction);
    }

    void freeze(const Instruction& instruction) {
        State& state = states_[instruction.index];
        if (stays_open(instruction)) {
            state.is_open = true;
            return;
        }
        state.first_word = replacements_.size();
        state.is_replaced = write_plain(instruction);
        state.word_count = replacements_.size() - state.first_word;
        if (!state.is_replaced) {
            state.is_open = true;
            if (freezing_ == Freezing::All) {
                diagnostics_.report(constant_not_folded, {}, instruction.result);
            }
            return;
        }
        for (const AppliedDecoration& applied : annotations_.on(instruction.result)) {
            states_[applied.source->index].is_replaced |= ends_with_freezing(applied.decoration);
        }
    }

    bool write_plain(const Instruction& instruction) {
        const ConstantValue& value = constants_.value(instruction.result);
        if (instruction.op == Op::SpecConstant && value.form == ConstantValue::Form::Unknown) {
            // A number of a type that cannot be set has its default.
            append_instruction(replacements_, Op::Constant, {}, instruction.words_from(1));
            return true;
        }
        return writer_.write(value);
    }

    bool was_frozen(ResultId id) const {
        const Instruction& definition = module_.definition(id);
        return definition && states_[definition.index].is_replaced;
    }

    /// The value of a frozen integer that is below one, the first time that it is asked for.
    std::optional<int64_t> take_bad_size(ResultId id) {
        const std::optional<int64_t> size = was_frozen(id) ? constants_.integer(id) : std::nullopt;
        if (!size || *size >= 1 || states_[module_.definition(id).index].is_reported) {
            return std::nullopt;
        }
        states_[module_.definition(id).index].is_reported = true;
        return size;
    }

    void check_sizes(const Instruction& instruction) {
        if (instruction.op == Op::TypeArray) {
            if (const std::optional<int64_t> length = take_bad_size(instruction.word(3))) {
                diagnostics_.report(frozen_length, {}, describe(instruction.word(3)), *length);
            }
        } else if (instruction.op == Op::ExecutionModeId &&
                   instruction.word_as<ExecutionMode>(2) == ExecutionMode::LocalSizeId) {
            check_workgroup_size(instruction.words_from(3));
        } else if (instruction.op == Op::SpecConstantComposite) {
            const AppliedDecoration* built_in = annotations_.find(instruction.result, Decoration::BuiltIn);
            if (built_in != nullptr && static_cast<BuiltIn>(built_in->parameter()) == BuiltIn::WorkgroupSize) {
                check_workgroup_size(instruction.words_from(3));
            }
        }
    }

    void check_workgroup_size(std::span<const ResultId> sizes) {
        constexpr std::string_view axes = "xyz";
        for (size_t axis = 0; axis < std::min(sizes.size(), axes.size()); ++axis) {
            if (const std::optional<int64_t> size = take_bad_size(sizes[axis])) {
                diagnostics_.report(frozen_workgroup_size, {}, axes.substr(axis, 1), *size);
            }
        }
    }

    /// By its name, or by that of a specialization constant that it comes from.
    std::string_view describe(ResultId id) const {
        if (const std::string_view name = annotations_.name(id); !name.empty()) {
            return diag::format_text(arena_, "'{}'", name);
        }
        constexpr size_t most_steps = 16;
        ResultId source = id;
        for (size_t step = 0; step < most_steps && annotations_.name(source).empty(); ++step) {
            source = first_frozen_operand(module_.definition(source));
        }
        const std::string_view name = annotations_.name(source);
        return name.empty() ? diag::format_text(arena_, "%{}", id)
                            : diag::format_text(arena_, "an expression of '{}'", name);
    }

    ResultId first_frozen_operand(const Instruction& instruction) const {
        for (const OperandPlace& place : instruction.operands()) {
            if (place.uses_id() && was_frozen(instruction.word(place.offset))) {
                return instruction.word(place.offset);
            }
        }
        return 0;
    }

    void write(std::vector<uint32_t>& words) const {
        const std::span<const uint32_t> header = module_.words().first(header_words);
        words.reserve(module_.words().size() + replacements_.size());
        words.assign(header.begin(), header.end());
        words[bound_word] = writer_.bound();
        for (const Instruction& instruction : module_.instructions()) {
            const State& state = states_[instruction.index];
            if (state.is_replaced) {
                const auto replacement = std::span(replacements_).subspan(state.first_word, state.word_count);
                words.insert(words.end(), replacement.begin(), replacement.end());
            } else {
                append_copy(words, instruction);
            }
        }
    }

    Arena& arena_;
    diag::Diagnostics& diagnostics_;
    const ModuleView& module_;
    const Annotations& annotations_;
    const Constants& constants_;
    Freezing freezing_;
    std::span<State> states_;
    std::vector<uint32_t> replacements_;
    ConstantWriter writer_;
};

}  // namespace

void freeze_constants(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module,
                      const Annotations& annotations, const Constants& constants, Freezing freezing,
                      std::vector<uint32_t>& words) {
    Freezer(arena, diagnostics, module, annotations, constants, freezing).run(words);
}

}  // namespace sheen::spirv
