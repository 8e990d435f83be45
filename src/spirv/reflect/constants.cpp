#include "spirv/reflect/constants.h"

#include <algorithm>

#include "sheen/specialization.h"
#include "spirv/reflect/constant_operations.h"
#include "spirv/reflect/constant_settings.h"

namespace sheen::spirv {
namespace {

using Form = ConstantValue::Form;

constexpr diag::Warning unsupported_constant_type{
    "unsupported-constant-type",
    "the specialization constant with id {} cannot be listed or set: sheen knows bool, integers of 8 to 64 bits, and "
    "floats of 16 to 64"};

constexpr ConstantValue unknown_value;

bool is_specializable(Op op) {
    return op == Op::SpecConstantTrue || op == Op::SpecConstantFalse || op == Op::SpecConstant;
}

Scalar literal_value(const Instruction& instruction, ScalarKind kind) {
    if (instruction.op == Op::Constant || instruction.op == Op::SpecConstant) {
        return decode_scalar(kind, instruction.word(3) | uint64_t{instruction.word(4)} << 32U);
    }
    return Scalar::from_bool(instruction.op == Op::ConstantTrue || instruction.op == Op::SpecConstantTrue);
}

std::optional<int64_t> as_integer(const ConstantValue& value) {
    if (value.form != Form::Scalar || !is_integer(value.kind)) {
        return std::nullopt;
    }
    const bool is_beyond = value.kind == ScalarKind::Uint64 && value.scalar.as_signed() < 0;
    return is_beyond ? INT64_MAX : value.scalar.as_signed();
}

/// Whether an entry point asks for a rounding, or a treatment of denormals, that the evaluator does not have.
bool has_float_controls(const ModuleView& module) {
    for (const Instruction& instruction : module.all(Op::ExecutionMode)) {
        const auto mode = instruction.word_as<ExecutionMode>(2);
        if (mode == ExecutionMode::RoundingModeRTZ || mode == ExecutionMode::DenormFlushToZero) {
            return true;
        }
    }
    return false;
}

/// Gives each constant instruction its value, in the module's order. An operand that comes later is unknown.
class Evaluator {
public:
    Evaluator(Arena& arena, const ModuleView& module, const Annotations& annotations, const Constants& constants)
        : arena_(arena),
          annotations_(annotations),
          constants_(constants),
          operations_(arena, module, constants),
          specializable_(constants.specializable()),
          has_float_controls_(has_float_controls(module)) {}

    /// Null for an instruction that is not a constant.
    const ConstantValue* evaluate(const Instruction& instruction) {
        switch (instruction.op) {
            case Op::ConstantTrue:
            case Op::ConstantFalse:
            case Op::Constant:
            case Op::SpecConstantTrue:
            case Op::SpecConstantFalse:
            case Op::SpecConstant:
                return keep(instruction, scalar(instruction));
            case Op::ConstantNull:
            case Op::Undef:
                return keep(instruction, operations_.null_value(instruction.type));
            case Op::ConstantComposite:
            case Op::SpecConstantComposite:
                return keep(instruction, composite(instruction, Form::Composite));
            case Op::ConstantCompositeReplicateEXT:
            case Op::SpecConstantCompositeReplicateEXT:
                return keep(instruction, composite(instruction, Form::Replicated));
            case Op::SpecConstantOp:
                return keep(instruction, operation(instruction));
            default:
                return nullptr;
        }
    }

private:
    const ConstantValue* keep(const Instruction& instruction, ConstantValue value) {
        value.type = instruction.type;
        value.id = instruction.result;
        return arena_.make(value);
    }

    ConstantValue scalar(const Instruction& instruction) {
        ConstantValue value = operations_.null_value(instruction.type);
        if (value.form != Form::Scalar) {
            return unknown_value;
        }
        if (!specializable_.empty() && specializable_.front().spirv_id == instruction.result) {
            value.scalar = specializable_.front().value;
            specializable_ = specializable_.subspan(1);
        } else {
            value.scalar = literal_value(instruction, value.kind);
        }
        return value;
    }

    ConstantValue composite(const Instruction& instruction, Form form) {
        const std::span<const uint32_t> ids = instruction.words_from(3);
        if (form == Form::Replicated && ids.size() != 1) {
            return unknown_value;
        }
        const std::span<const ConstantValue*> parts = arena_.make_array<const ConstantValue*>(ids.size());
        for (size_t index = 0; index < ids.size(); ++index) {
            const ConstantValue& part = constants_.value(ids[index]);
            parts[index] = part.id != 0 ? &part : arena_.make(ConstantValue{.id = ids[index]});
        }
        return {.form = form, .parts = parts};
    }

    ConstantValue operation(const Instruction& instruction) {
        // These ask for another rounding than the usual one, which is then left to the device.
        if (annotations_.has(instruction.result, Decoration::FPRoundingMode) ||
            annotations_.has(instruction.result, Decoration::SaturatedConversion) ||
            (has_float_controls_ && instruction.word_as<Op>(3) == Op::FConvert)) {
            return unknown_value;
        }
        const ConstantValue* value = operations_.evaluate(instruction);
        return value == nullptr ? unknown_value : *value;
    }

    Arena& arena_;
    const Annotations& annotations_;
    const Constants& constants_;
    ConstantOperations operations_;
    std::span<const SpecializableConstant> specializable_;  ///< Those that are yet to come.
    bool has_float_controls_;
};

std::optional<ScalarKind> integer_kind(uint32_t width, bool is_signed) {
    switch (width) {
        case 8:
            return is_signed ? ScalarKind::Int8 : ScalarKind::Uint8;
        case 16:
            return is_signed ? ScalarKind::Int16 : ScalarKind::Uint16;
        case 32:
            return is_signed ? ScalarKind::Int32 : ScalarKind::Uint32;
        case 64:
            return is_signed ? ScalarKind::Int64 : ScalarKind::Uint64;
        default:
            return std::nullopt;
    }
}

std::optional<ScalarKind> float_kind(const Instruction& type) {
    if (type.word_count > 3) {
        const bool is_bfloat = type.word(2) == 16 && type.word_as<FPEncoding>(3) == FPEncoding::BFloat16KHR;
        return is_bfloat ? std::optional(ScalarKind::BFloat16) : std::nullopt;
    }
    switch (type.word(2)) {
        case 16:
            return ScalarKind::Float16;
        case 32:
            return ScalarKind::Float32;
        case 64:
            return ScalarKind::Float64;
        default:
            return std::nullopt;
    }
}

}  // namespace

std::optional<ScalarKind> scalar_kind_of(const Instruction& type) {
    switch (type.op) {
        case Op::TypeBool:
            return ScalarKind::Bool;
        case Op::TypeInt:
            return integer_kind(type.word(2), type.word(3) != 0);
        case Op::TypeFloat:
            return float_kind(type);
        default:
            return std::nullopt;
    }
}

Constants::Constants(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module,
                     const Annotations& annotations, std::span<const SpecializationValue> values)
    : module_(module) {
    const std::span<const Instruction> all = module.instructions();
    const InstructionsWith functions = module.all(Op::Function);
    const std::span<const Instruction> globals = functions.empty() ? all : all.first((*functions).index);
    for (const Instruction& instruction : globals) {
        const AppliedDecoration* id =
            is_specializable(instruction.op) ? annotations.find(instruction.result, Decoration::SpecId) : nullptr;
        if (id == nullptr) {
            continue;
        }
        if (const std::optional<ScalarKind> kind = scalar_kind_of(module.definition(instruction.type))) {
            const Scalar literal = literal_value(instruction, *kind);
            const std::string_view name = annotations.name(instruction.result);
            specializable_.push_back(arena, {instruction.result, id->parameter(), name, *kind, literal, literal});
        } else {
            diagnostics.report(unsupported_constant_type, {}, id->parameter());
        }
    }
    apply_values(arena, diagnostics, values, specializable_.span());

    values_ = arena.make_array<const ConstantValue*>(globals.size());
    Evaluator evaluator(arena, module, annotations, *this);
    for (const Instruction& instruction : globals) {
        if (instruction.type != 0) {
            values_[instruction.index] = evaluator.evaluate(instruction);
        }
    }
}

const ConstantValue& Constants::value(ResultId id) const {
    const Instruction& definition = module_.definition(id);
    const bool is_known = definition && definition.index < values_.size() && values_[definition.index] != nullptr;
    return is_known ? *values_[definition.index] : unknown_value;
}

std::optional<int64_t> Constants::integer(ResultId id) const {
    return as_integer(value(id));
}

std::optional<int64_t> Constants::integer(ResultId id, uint32_t component) const {
    const ConstantValue& vector = value(id);
    if (vector.form == Form::Null) {
        return 0;
    }
    const size_t index = vector.form == Form::Replicated ? 0 : component;
    return index < vector.parts.size() ? as_integer(*vector.parts[index]) : std::nullopt;
}

}  // namespace sheen::spirv
