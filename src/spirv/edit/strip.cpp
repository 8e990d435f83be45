#include "spirv/edit/strip.h"

#include "spirv/binary/opcode_kinds.h"
#include "spirv/edit/words.h"

namespace sheen::spirv {
namespace {

bool is_for_reflection(Decoration decoration) {
    return decoration == Decoration::UserSemantic || decoration == Decoration::UserTypeGOOGLE ||
           decoration == Decoration::CounterBuffer;
}

class Stripper {
public:
    Stripper(Arena& arena, const ModuleView& module, Stripping stripping)
        : module_(module), stripping_(stripping), is_kept_(arena.make_array<bool>(module.instructions().size())) {}

    void run(std::vector<uint32_t>& words) {
        for (const Instruction& instruction : module_.instructions()) {
            is_kept_[instruction.index] = is_kept_[instruction.index] || !is_stripped(instruction);
            if (is_kept_[instruction.index]) {
                keep_strings_of(instruction);
            }
        }
        const std::span<const uint32_t> header = module_.words().first(header_words);
        words.assign(header.begin(), header.end());
        for (const Instruction& instruction : module_.instructions()) {
            if (is_kept_[instruction.index] && !names_what_is_gone(instruction)) {
                append_copy(words, instruction);
            }
        }
    }

private:
    bool is_set_stripped(ResultId import) const {
        const std::string_view name = module_.definition(import).text(2);
        const bool describes_source = name == "DebugInfo" || name.starts_with("OpenCL.DebugInfo.") ||
                                      name.starts_with("NonSemantic.Shader.DebugInfo.");
        return (stripping_.debug && describes_source) || (stripping_.nonsemantic && module_.is_non_semantic(import));
    }

    bool is_extension_stripped(std::string_view name) const {
        return stripping_.nonsemantic && (name == "SPV_KHR_non_semantic_info" || name == "SPV_GOOGLE_user_type" ||
                                          name == "SPV_KHR_relaxed_extended_instruction");
    }

    /// A non-semantic instruction may take the result of one that is stripped.
    bool uses_stripped_result(const Instruction& instruction) const {
        for (const ResultId id : instruction.words_from(5)) {
            const Instruction& definition = module_.definition(id);
            if (is_extended_instruction(definition.op) && definition.index < instruction.index &&
                !is_kept_[definition.index]) {
                return true;
            }
        }
        return false;
    }

    bool is_stripped(const Instruction& instruction) const {
        switch (instruction.op) {
            case Op::Name:
            case Op::MemberName:
            case Op::Source:
            case Op::SourceContinued:
            case Op::SourceExtension:
            case Op::ModuleProcessed:
            case Op::String:
            case Op::Line:
            case Op::NoLine:
                return stripping_.debug;
            case Op::Extension:
                return is_extension_stripped(instruction.text(1));
            case Op::ExtInstImport:
                return is_set_stripped(instruction.result);
            case Op::ExtInst:
            case Op::ExtInstWithForwardRefsKHR:
                return is_set_stripped(instruction.word(3)) ||
                       (module_.is_non_semantic(instruction.word(3)) && uses_stripped_result(instruction));
            case Op::DecorateId:
            case Op::DecorateString:
                return stripping_.nonsemantic && is_for_reflection(instruction.word_as<Decoration>(2));
            case Op::MemberDecorateString:
                return stripping_.nonsemantic && is_for_reflection(instruction.word_as<Decoration>(3));
            default:
                return false;
        }
    }

    /// A format of `debugPrintfEXT` is a string too.
    void keep_strings_of(const Instruction& instruction) {
        if (!is_extended_instruction(instruction.op) || !module_.is_non_semantic(instruction.word(3))) {
            return;
        }
        for (const ResultId id : instruction.words_from(5)) {
            const Instruction& used = module_.definition(id);
            if (used.op == Op::String) {
                is_kept_[used.index] = true;
            }
        }
    }

    bool names_what_is_gone(const Instruction& instruction) const {
        const bool is_annotation = instruction.op == Op::Name || instruction.op == Op::Decorate;
        const Instruction& target = module_.definition(is_annotation ? instruction.word(1) : 0);
        return target && !is_kept_[target.index];
    }

    const ModuleView& module_;
    Stripping stripping_;
    std::span<bool> is_kept_;  ///< By instruction.
};

}  // namespace

void strip_module(Arena& arena, const ModuleView& module, Stripping stripping, std::vector<uint32_t>& words) {
    Stripper(arena, module, stripping).run(words);
}

}  // namespace sheen::spirv
