#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "spirv/grammar/generated/extended_enums.h"
#include "write/spirv/output.h"
#include "write/spirv/source_files.h"

namespace sheen::write {

using DebugOp = spirv::ShaderDebugInfo100;

/// Instructions of NonSemantic.Shader.DebugInfo.100, and those among them that describe sources and types. Each is
/// written when it is first asked for. The module must already have the types void, bool and uint.
class DebugRecords {
public:
    struct BasicTypes {
        ir::TypeId void_type;
        ir::TypeId bool_type;
        ir::TypeId uint_type;
    };

    DebugRecords(Output& output, SourceFiles& files, const BasicTypes& basic);

    uint32_t add(Section& section, DebugOp op, std::span<const uint32_t> operands);

    uint32_t add(Section& section, DebugOp op, std::initializer_list<uint32_t> operands) {
        return add(section, op, std::span(operands.begin(), operands.size()));
    }

    uint32_t add_global(DebugOp op, std::initializer_list<uint32_t> operands) {
        return add(output_.memory.globals, op, operands);
    }

    /// The set has no literals: each number is a constant.
    template <typename Number>
    uint32_t number(Number value) {
        return constant(static_cast<uint32_t>(value));
    }

    uint32_t text(std::string_view value) {
        return files_.string_id(value);
    }

    uint32_t source(uint32_t file);

    uint32_t compilation_unit() const {
        return compilation_unit_;
    }

    /// For a pointer to a variable, ask for the type that it points to.
    uint32_t type(ir::TypeId id);

private:
    uint32_t constant(uint32_t value);
    uint32_t true_constant();
    uint32_t describe(ir::TypeId id);
    uint32_t describe_scalar(ScalarKind scalar);
    uint32_t describe_struct(const ir::Struct& structure);
    uint32_t describe_composite(std::string_view name, std::span<const uint32_t> members);

    Output& output_;
    SourceFiles& files_;
    BasicTypes basic_;
    uint32_t compilation_unit_ = 0;
    uint32_t true_ = 0;
    std::map<uint32_t, uint32_t> constants_;
    std::vector<uint32_t> sources_;
    std::vector<uint32_t> types_;
};

}  // namespace sheen::write
