// The header, and the order of a module's instructions: SPIR-V 1.6, sections 2.3 and 2.4.

#include <array>

#include "base/fixed_text.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/extended_role.h"
#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

enum class Section : uint8_t {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    SamplerAddressing,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    Declarations,
    Functions,
    Graphs,
};

constexpr FixedText<40> section_names[] = {
    "capabilities",
    "extensions",
    "imported instruction sets",
    "memory model",
    "sampler addressing mode",
    "entry points",
    "execution modes",
    "strings and sources",
    "names",
    "OpModuleProcessed instructions",
    "decorations",
    "types, constants and global variables",
    "functions",
    "graphs",
};

std::string_view name_of(Section section) {
    return section_names[static_cast<size_t>(section)].view();
}

/// The section of a core instruction that can stand in only one. Code gives `Functions`.
constexpr Section section_of(Op op) {
    switch (op) {
        case Op::Capability:
        case Op::ConditionalCapabilityINTEL:
            return Section::Capabilities;
        case Op::Extension:
        case Op::ConditionalExtensionINTEL:
            return Section::Extensions;
        case Op::ExtInstImport:
            return Section::Imports;
        case Op::MemoryModel:
            return Section::MemoryModel;
        case Op::SamplerImageAddressingModeNV:
            return Section::SamplerAddressing;
        case Op::EntryPoint:
        case Op::ConditionalEntryPointINTEL:
            return Section::EntryPoints;
        case Op::ExecutionMode:
        case Op::ExecutionModeId:
            return Section::ExecutionModes;
        case Op::String:
        case Op::Source:
        case Op::SourceContinued:
        case Op::SourceExtension:
            return Section::Sources;
        case Op::Name:
        case Op::MemberName:
            return Section::Names;
        case Op::ModuleProcessed:
            return Section::Processes;
        case Op::Decorate:
        case Op::DecorateId:
        case Op::DecorateString:
        case Op::MemberDecorate:
        case Op::MemberDecorateIdEXT:
        case Op::MemberDecorateString:
        case Op::DecorationGroup:
        case Op::GroupDecorate:
        case Op::GroupMemberDecorate:
            return Section::Annotations;
        case Op::TypeForwardPointer:
        case Op::TypeStructContinuedINTEL:
        case Op::ConstantCompositeContinuedINTEL:
        case Op::SpecConstantCompositeContinuedINTEL:
        case Op::AsmTargetINTEL:
        case Op::AsmINTEL:
            return Section::Declarations;
        case Op::GraphEntryPointARM:
        case Op::GraphARM:
        case Op::GraphInputARM:
        case Op::GraphSetOutputARM:
        case Op::GraphEndARM:
            return Section::Graphs;
        default:
            return is_type_declaration(op) || is_constant_declaration(op) ? Section::Declarations : Section::Functions;
    }
}

/// May stand among the declarations as well as in a block.
constexpr bool is_global_or_local(Op op) {
    return is_variable(op) || op == Op::Undef || op == Op::PoisonKHR || op == Op::ConditionalCopyObjectINTEL ||
           op == Op::ConstantPipeStorage;
}

bool is_alias_declaration(Op op) {
    return op == Op::AliasDomainDeclINTEL || op == Op::AliasScopeDeclINTEL || op == Op::AliasScopeListDeclINTEL;
}

/// Where the last instruction left off.
enum class Place : uint8_t {
    Outside,
    Parameters,
    Block,
    BetweenBlocks,
    GraphInputs,
    GraphBody,
    GraphOutputs,
};

/// Recognises an ordinary module that is in order, with one step through a table for each instruction.
namespace usual_order {

/// What an instruction is, and also where the last one left off. The first values are the sections before `Functions`.
enum class Step : uint8_t {
    Function = static_cast<uint8_t>(Section::Functions),
    Parameter,
    Label,
    Code,
    Terminator,
    FunctionEnd,
    GlobalOrLocal,
    Line,
    Unusual,
};

constexpr size_t step_count = static_cast<size_t>(Step::Unusual) + 1;

constexpr Step step_in(Section section) {
    return static_cast<Step>(section);
}

constexpr Step step_of(Op op) {
    const Section section = section_of(op);
    switch (op) {
        case Op::Function:
            return Step::Function;
        case Op::FunctionParameter:
            return Step::Parameter;
        case Op::Label:
            return Step::Label;
        case Op::FunctionEnd:
            return Step::FunctionEnd;
        case Op::Line:
        case Op::NoLine:
            return Step::Line;
        case Op::ExtInstWithForwardRefsKHR:
        case Op::SamplerImageAddressingModeNV:
            return Step::Unusual;
        default:
            break;
    }
    if (section == Section::Graphs) {
        return Step::Unusual;
    }
    if (section != Section::Functions) {
        return step_in(section);
    }
    if (is_global_or_local(op)) {
        return Step::GlobalOrLocal;
    }
    return is_terminator(op) ? Step::Terminator : Step::Code;
}

constexpr Step follow(Step last, Step next) {
    const auto only_if = [](bool is_in_order, Step step) {
        return is_in_order ? step : Step::Unusual;
    };
    const Step memory_model = step_in(Section::MemoryModel);
    const Step declarations = step_in(Section::Declarations);
    const bool may_declare = last >= memory_model && last <= declarations;
    switch (next) {
        case Step::Function:
            return only_if(may_declare || last == Step::FunctionEnd, next);
        case Step::Parameter:
            return only_if(last == Step::Function, last);
        case Step::Label:
            return only_if(last == Step::Function || last == Step::Terminator, Step::Code);
        case Step::Code:
        case Step::Terminator:
            return only_if(last == Step::Code, next);
        case Step::FunctionEnd:
            return only_if(last == Step::Terminator, next);
        case Step::GlobalOrLocal:
            return last == Step::Code ? last : only_if(may_declare, declarations);
        case Step::Line:
            return last >= Step::Function ? last : only_if(may_declare, declarations);
        case Step::Unusual:
            return next;
        default:
            return only_if(next == memory_model ? last < next : last <= next && (next < memory_model || may_declare),
                           next);
    }
}

/// For the opcodes of SPIR-V 1.0.
constexpr auto steps = [] {
    std::array<Step, static_cast<size_t>(Op::TypePipeStorage)> table = {};
    for (size_t opcode = 0; opcode < table.size(); ++opcode) {
        table[opcode] = step_of(static_cast<Op>(opcode));
    }
    return table;
}();

/// By the next step, and then by the last.
constexpr auto outcomes = [] {
    std::array<std::array<Step, step_count>, step_count> table = {};
    for (size_t next = 0; next < step_count; ++next) {
        for (size_t last = 0; last < step_count; ++last) {
            table[next][last] = follow(static_cast<Step>(last), static_cast<Step>(next));
        }
    }
    return table;
}();

/// False is no verdict.
bool holds_for(const Validator& validator) {
    const ModuleView& module = validator.module;
    for (const Instruction& extended : module.all(Op::ExtInst)) {
        if (extended.sort != ResultSort::Value) {
            return false;  // It may be non-semantic.
        }
    }
    Step last = step_in(Section::Capabilities);
    for (const Instruction& instruction : module.instructions()) {
        const auto opcode = static_cast<size_t>(instruction.op);
        const Step next = opcode < steps.size() ? steps[opcode] : step_of(instruction.op);
        last = outcomes[static_cast<size_t>(next)][static_cast<size_t>(last)];
    }
    return last == Step::FunctionEnd && !validator.has(Capability::BindlessTextureNV);
}

}  // namespace usual_order

/// Stops at the first instruction that is out of place, since which of two is at fault is only a guess.
class LayoutChecker {
public:
    explicit LayoutChecker(Validator& validator) : validator_(validator), roles_(validator.module) {}

    void check() {
        for (const Instruction& instruction : validator_.module.instructions()) {
            if (!check(instruction)) {
                return;
            }
        }
        check_end();
    }

private:
    bool check(const Instruction& instruction) {
        if (place_ >= Place::GraphInputs) {
            return check_in_graph(instruction);
        }
        if (instruction.op == Op::Line || instruction.op == Op::NoLine) {
            return section_ == Section::Functions || enter(Section::Declarations, instruction);
        }
        if (is_extended_instruction(instruction.op)) {
            return check_extended(instruction);
        }
        return place_ == Place::Outside ? check_outside(instruction) : check_in_function(instruction);
    }

    bool enter(Section section, const Instruction& instruction) {
        if (section < section_) {
            return validator_.fail(instruction, "{} belongs with the module's {}, before its {}", spell(instruction.op),
                                   name_of(section), name_of(section_));
        }
        if (section > Section::MemoryModel && !has_memory_model_) {
            return validator_.fail(instruction, "an OpMemoryModel must come before {}", spell(instruction.op));
        }
        section_ = section;
        return true;
    }

    bool see_once(bool& is_seen, const Instruction& instruction) {
        if (is_seen) {
            return validator_.fail(instruction, "a module can have only one {}", spell(instruction.op));
        }
        is_seen = true;
        return true;
    }

    bool check_outside(const Instruction& instruction) {
        const Section section = section_of(instruction.op);
        switch (instruction.op) {
            case Op::MemoryModel:
                return see_once(has_memory_model_, instruction) && enter(section, instruction);
            case Op::SamplerImageAddressingModeNV:
                return see_once(has_sampler_addressing_, instruction) && enter(section, instruction);
            case Op::Function:
                place_ = Place::Parameters;
                opening_ = &instruction;
                return enter(section, instruction);
            case Op::GraphARM:
                place_ = Place::GraphInputs;
                opening_ = &instruction;
                return enter(section, instruction);
            case Op::GraphInputARM:
            case Op::GraphSetOutputARM:
            case Op::GraphEndARM:
                return validator_.fail(instruction, "{} must be inside a graph", spell(instruction.op));
            default:
                break;
        }
        if (section != Section::Functions) {
            return enter(section, instruction);
        }
        if (is_global_or_local(instruction.op)) {
            return enter(Section::Declarations, instruction);
        }
        if (is_alias_declaration(instruction.op) && section_ <= Section::Declarations) {
            return true;
        }
        return validator_.fail(instruction, "{} must be inside a function", spell(instruction.op));
    }

    bool check_extended(const Instruction& instruction) {
        const ExtendedRole role = roles_.of(instruction);
        if (role.is_local_debug) {
            return place_ != Place::Outside ||
                   validator_.fail(instruction, "debug information about code must be inside a function");
        }
        if (role.is_debug) {
            return section_ > Section::Declarations
                       ? validator_.fail(instruction, "a declaration of debug information must precede all functions")
                       : enter(Section::Declarations, instruction);
        }
        if (role.is_non_semantic && place_ == Place::Outside) {
            return section_ == Section::Functions || enter(Section::Declarations, instruction);
        }
        return place_ == Place::Block || fail_outside_block(instruction);
    }

    bool check_in_function(const Instruction& instruction) {
        switch (instruction.op) {
            case Op::Function:
                return fail_unclosed(Op::FunctionEnd);
            case Op::FunctionParameter:
                return place_ == Place::Parameters ||
                       validator_.fail(instruction, "a function's parameters must come before its first block");
            case Op::Label:
                return begin_block(instruction);
            case Op::FunctionEnd:
                return end_function();
            default:
                break;
        }
        if (section_of(instruction.op) != Section::Functions && !is_global_or_local(instruction.op)) {
            return validator_.fail(instruction, "{} cannot be inside a function: it belongs with the module's {}",
                                   spell(instruction.op), name_of(section_of(instruction.op)));
        }
        if (place_ != Place::Block) {
            return fail_outside_block(instruction);
        }
        if (is_terminator(instruction.op)) {
            place_ = Place::BetweenBlocks;
        }
        return true;
    }

    bool begin_block(const Instruction& label) {
        if (place_ == Place::Block) {
            return fail_unterminated();
        }
        place_ = Place::Block;
        label_ = &label;
        return true;
    }

    bool end_function() {
        if (place_ == Place::Block) {
            return fail_unterminated();
        }
        if (place_ == Place::Parameters && label_ != nullptr) {
            return validator_.fail(*opening_, "a function without a body must come before all those that have one");
        }
        place_ = Place::Outside;
        return true;
    }

    /// SPV_ARM_graph.
    bool check_in_graph(const Instruction& instruction) {
        switch (instruction.op) {
            case Op::GraphInputARM:
                return place_ == Place::GraphInputs ||
                       validator_.fail(instruction, "a graph's inputs must be its first instructions");
            case Op::ExtInst:
            case Op::CompositeExtract:
                if (place_ == Place::GraphOutputs) {
                    return validator_.fail(instruction, "a graph's outputs must be its last instructions");
                }
                place_ = Place::GraphBody;
                return true;
            case Op::GraphSetOutputARM:
                place_ = Place::GraphOutputs;
                return true;
            case Op::GraphEndARM:
                if (place_ != Place::GraphOutputs) {
                    return validator_.fail(*opening_, "a graph must set at least one output");
                }
                place_ = Place::Outside;
                return true;
            default:
                return validator_.fail(instruction, "{} cannot be inside a graph", spell(instruction.op));
        }
    }

    void check_end() {
        if (place_ != Place::Outside) {
            fail_unclosed(place_ >= Place::GraphInputs ? Op::GraphEndARM : Op::FunctionEnd);
        }
        if (!has_memory_model_) {
            validator_.fail(validator_.nowhere(), "the module has no OpMemoryModel");
        }
        if (!has_sampler_addressing_ && validator_.has(Capability::BindlessTextureNV)) {
            validator_.fail(validator_.nowhere(),
                            "a module with the BindlessTextureNV capability needs an OpSamplerImageAddressingModeNV");
        }
    }

    bool fail_outside_block(const Instruction& instruction) {
        return validator_.fail(instruction, "{} must be inside a block, after an OpLabel and before its terminator",
                               spell(instruction.op));
    }

    bool fail_unterminated() {
        return validator_.fail(*label_, "the block {} must end with a branch, a return or another terminator",
                               validator_.name(label_->result));
    }

    bool fail_unclosed(Op end) {
        return validator_.fail(*opening_, "{} lacks its {}", validator_.name(opening_->result), spell(end));
    }

    Validator& validator_;
    ExtendedRoles roles_;
    Section section_ = Section::Capabilities;
    Place place_ = Place::Outside;
    const Instruction* opening_ = nullptr;  ///< The last `OpFunction` or `OpGraphARM`.
    const Instruction* label_ = nullptr;    ///< The last label of any function.
    bool has_memory_model_ = false;
    bool has_sampler_addressing_ = false;
};

}  // namespace

void check_header(Validator& validator) {
    const Header& header = validator.module.header();
    const Environment& environment = validator.rules.environment;
    const uint32_t minor = (header.version >> 8U) & 0xFFU;
    if ((header.version & 0xFFFF00FFU) != 0x10000 || minor > 6) {
        validator.fail(validator.nowhere(), "the header's version word is {}, which names no version of SPIR-V",
                       header.version);
    } else if (header.version > environment.spirv_version) {
        validator.fail(validator.nowhere(), "the module is SPIR-V 1.{}, and the environment '{}' takes at most 1.{}",
                       minor, environment.name.view(), (environment.spirv_version >> 8U) & 0xFFU);
    }
    if (header.bound > validator.rules.limits.id_bound) {
        validator.fail(validator.nowhere(), "the header's id bound is {}, and the limit is {}", header.bound,
                       validator.rules.limits.id_bound);
    }
}

void check_module_layout(Validator& validator) {
    if (!usual_order::holds_for(validator)) {
        LayoutChecker(validator).check();
    }
}

}  // namespace sheen::spirv::validate
