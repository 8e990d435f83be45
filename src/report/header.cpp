// The `cpp` format: structs that lie in memory as the blocks do, and constants for bindings and specialization ids.

#include <algorithm>
#include <optional>

#include "base/sort.h"
#include "pipeline/shader.h"
#include "report/identifiers.h"
#include "report/report.h"

namespace sheen::report {
namespace {

using namespace reflection;
using std::to_string;

/// The room of something that nothing follows. It is more than any block has, and small enough to compute with.
constexpr uint64_t unlimited = uint64_t{1} << 48U;

constexpr std::string_view preface = R"(// Written by sheen reflect. Do not edit.

#pragma once

#include <cstddef>
#include <cstdint>

)";

constexpr std::string_view helpers = R"(
// An element of an array, or a column or row of a matrix, that is shorter than its stride.
template <typename Value, std::size_t Stride>
struct Padded {
    Value value;
    std::uint8_t padding[Stride - sizeof(Value)];
};

struct Binding {
    std::uint32_t set;
    std::uint32_t binding;
    std::uint32_t count;  // Zero: sized at run time.
};
)";

/// A declaration of `x` is `base x extents`.
struct CppType {
    std::string base;
    std::string extents;
    uint64_t size = 0;
    uint64_t alignment = 1;
};

/// A struct's text, in the making.
struct Body {
    Scope scope;
    std::string lines;
    std::vector<std::pair<std::string, uint32_t>> offsets;
    uint64_t end = 0;
    uint64_t alignment = 1;
    bool is_packed = false;

    void pad_to(uint64_t offset) {
        if (offset > end) {
            const std::string name = scope.declare("padding_" + to_string(end));
            lines += "    std::uint8_t " + name + "[" + to_string(offset - end) + "];\n";
            end = offset;
        }
    }
};

/// In quotes and in ASCII, so that no name can end a comment or carry it over to the next line.
std::string quote(std::string_view name) {
    std::string quoted = "\"";
    for (const unsigned char byte : name) {
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
            quoted += static_cast<char>(byte);
        } else {
            quoted.append("\\x").append({"0123456789abcdef"[byte >> 4U], "0123456789abcdef"[byte & 0xFU]});
        }
    }
    return quoted + '"';
}

std::string origin_comment(std::string_view name, std::string_view identifier) {
    return name.empty() || name == identifier ? "" : "  // " + quote(name);
}

/// A bool is a 32-bit integer. A float that C++ lacks is given as its bits.
CppType scalar_type(ScalarType scalar) {
    const uint32_t size = size_of(scalar);
    if (scalar == ScalarType::Float32 || scalar == ScalarType::Float64) {
        return {size == 4 ? "float" : "double", "", size, size};
    }
    const bool is_signed = name_of(scalar).starts_with("int");
    return {(is_signed ? "std::int" : "std::uint") + to_string(8 * size) + "_t", "", size, size};
}

CppType packed_array(const CppType& element, uint64_t length) {
    return {element.base, "[" + to_string(length) + "]" + element.extents, element.size * length, element.alignment};
}

class Header {
public:
    explicit Header(std::string_view namespace_name) : namespace_(make_identifier(namespace_name, "shader")) {
        for (const char* name : {"Padded", "Binding", "bindings", "constant_ids"}) {
            scope_.declare(name);
        }
    }

    std::string print(const Pipeline& pipeline) {
        text_.append(preface).append("namespace " + namespace_ + " {\n").append(helpers);
        for (const PipelineModule& module : pipeline.modules) {
            add_structs(module.module);
        }
        add_bindings(pipeline);
        add_constant_ids(pipeline);
        return text_ + "\n}  // namespace " + namespace_ + "\n";
    }

private:
    void add_structs(const Module& module) {
        for (const DescriptorBinding& binding : module.descriptor_bindings) {
            if (binding.block) {
                const std::string fallback = "Set" + to_string(binding.set) + "Binding" + to_string(binding.binding);
                define(make_identifier(binding.block->name, fallback), binding.block->members, unlimited, 0);
            }
        }
        for (const PushConstantBlock& block : module.push_constant_blocks) {
            define(make_identifier(block.type_name, "PushConstants"), block.members, unlimited, 0);
        }
        for (const BufferReference& reference : module.buffer_references) {
            if (reference.type.kind == TypeKind::Struct) {
                define(make_identifier(reference.type.name, "Referent"), reference.members, unlimited, 0);
            }
        }
    }

    /// Types are named in full, because a member may have the name of one.
    std::string qualified(const std::string& name) const {
        return "::" + namespace_ + "::" + name;
    }

    /// None if no array of `element` can have that stride.
    std::optional<CppType> widen(const CppType& element, uint64_t stride) const {
        if (element.size == 0 || stride < element.size || stride % element.alignment != 0) {
            return std::nullopt;
        }
        if (stride == element.size) {
            return element;
        }
        const std::string arguments = element.base + element.extents + ", " + to_string(stride);
        return CppType{qualified("Padded<" + arguments + ">"), "", stride, element.alignment};
    }

    std::optional<CppType> strided_array(const std::optional<CppType>& element, uint64_t length,
                                         uint64_t stride) const {
        const std::optional<CppType> wide = element ? widen(*element, stride) : std::nullopt;
        if (!wide || length == 0 || length > unlimited / stride) {
            return std::nullopt;
        }
        return packed_array(*wide, length);
    }

    std::optional<CppType> innermost_type(const Member& member, uint64_t room) {
        const Type& type = member.type;
        if (type.kind == TypeKind::Struct) {
            const uint64_t stride = type.array.empty() ? 0 : type.array.back().stride;
            return define(make_identifier(type.name, "Struct"), member.members, stride != 0 ? stride : room, stride);
        }
        if (type.kind == TypeKind::Reference) {
            return scalar_type(ScalarType::Uint64);
        }
        if (type.scalar == ScalarType::None || type.rows == 0 || type.columns == 0) {
            return std::nullopt;
        }
        const CppType scalar = scalar_type(type.scalar);
        if (type.kind == TypeKind::Matrix) {
            const CppType line = packed_array(scalar, member.is_row_major ? type.columns : type.rows);
            return strided_array(line, member.is_row_major ? type.rows : type.columns, member.matrix_stride);
        }
        return type.kind == TypeKind::Vector ? packed_array(scalar, type.rows) : scalar;
    }

    std::optional<CppType> type_with(const Member& member, std::span<const ArrayDimension> array, uint64_t room) {
        std::optional<CppType> type = innermost_type(member, room);
        for (size_t index = array.size(); index-- > 0;) {
            type = strided_array(type, array[index].length, array[index].stride);
        }
        return type;
    }

    /// C++ has no member of unknown length, so the struct ends before it.
    void add_runtime_array(Body& body, const Member& member, const std::string& name) {
        const uint32_t stride = member.type.array.front().stride;
        const std::optional<CppType> inner = type_with(member, member.type.array.subspan(1), stride);
        const std::optional<CppType> element = inner ? widen(*inner, stride) : std::nullopt;
        // Rounded up to its alignment, the struct would cover the first elements.
        body.is_packed |= member.offset % body.alignment != 0;
        body.lines += "    // " + quote(member.name) + " is sized at run time.\n";
        if (element) {
            const std::string alias = body.scope.declare(name + "_element");
            body.lines += "    using " + alias + " = " + element->base + element->extents + ";\n";
            body.lines += "    static_assert(sizeof(" + alias + ") == " + to_string(stride) + ");\n";
        }
        for (const auto& [suffix, value] : {std::pair("_offset", member.offset), std::pair("_stride", stride)}) {
            body.lines += "    static constexpr std::size_t " + body.scope.declare(name + suffix) + " = " +
                          to_string(value) + ";\n";
        }
    }

    void add_member(Body& body, const Member& member, const std::string& name, uint64_t room) {
        body.pad_to(member.offset);
        if (!member.type.array.empty() && member.type.array.front().length == 0) {
            add_runtime_array(body, member, name);
            return;
        }
        std::optional<CppType> type = type_with(member, member.type.array, room);
        if (!type || type->size > room || type->size == 0) {
            type = packed_array(scalar_type(ScalarType::Uint8), std::min(member.size, room));
            body.lines += "    // No C++ type has the layout of " + quote(member.name) + " in the room that it has.\n";
        }
        if (type->size == 0) {
            return;
        }
        body.lines += "    " + type->base + " " + name + type->extents + ";" + origin_comment(member.name, name) + "\n";
        body.offsets.emplace_back(name, member.offset);
        body.end += type->size;
        body.alignment = std::max(body.alignment, type->alignment);
        body.is_packed |= member.offset % type->alignment != 0;
    }

    void add_members(Body& body, std::span<const Member> members, uint64_t room) {
        // The shader's names are given out first, so that padding never takes one.
        std::vector<std::pair<const Member*, std::string>> named;
        for (const Member& member : members) {
            named.emplace_back(&member, body.scope.declare(member.name, "member" + to_string(named.size())));
        }
        sort_by(named, [](const auto& pair) { return pair.first->offset; });
        for (size_t index = 0; index < named.size(); ++index) {
            const Member& member = *named[index].first;
            const uint64_t limit = index + 1 < named.size() ? named[index + 1].first->offset : room;
            add_member(body, member, named[index].second, limit - std::min<uint64_t>(limit, member.offset));
        }
    }

    /// Writes a struct, unless the same one is there already. An element of an array is padded to its `stride`.
    CppType define(const std::string& stem, std::span<const Member> members, uint64_t room, uint64_t stride) {
        Body body;
        add_members(body, members, room);
        const uint64_t aligned_end = (body.end + body.alignment - 1) / body.alignment * body.alignment;
        // C++ would round the size up to the alignment, where the scalar layout may have the next member.
        body.is_packed |= aligned_end > room || stride % body.alignment != 0;
        body.pad_to(std::max(stride, body.is_packed ? body.end : aligned_end));
        const auto [known, is_new] = structs_.emplace(stem + (body.is_packed ? "!" : ":") + body.lines, "");
        if (is_new) {
            // A member's type alias or constant must not have the name of its struct.
            const bool is_clashing = body.scope.declare(stem) != stem;
            known->second = scope_.declare(is_clashing ? stem + "_type" : stem);
            write_struct(known->second, body);
        }
        return {qualified(known->second), "", body.end, body.is_packed ? 1 : body.alignment};
    }

    void write_struct(const std::string& name, const Body& body) {
        text_.append(body.is_packed ? "\n#pragma pack(push, 1)\n" : "\n");
        text_.append("struct " + name + " {\n").append(body.lines).append("};\n");
        text_.append(body.is_packed ? "#pragma pack(pop)\n" : "");
        for (const auto& [member, offset] : body.offsets) {
            text_.append("static_assert(offsetof(").append(name).append(", ").append(member);
            text_.append(") == ").append(to_string(offset)).append(");\n");
        }
        if (body.end != 0) {
            text_.append("static_assert(sizeof(" + name + ") == " + to_string(body.end) + ");\n");
        }
    }

    void add_bindings(const Pipeline& pipeline) {
        Scope scope;
        text_ += "\nnamespace bindings {\n";
        for (const PipelineBinding& binding : list_bindings(pipeline)) {
            const std::string_view original = pipeline::name_of_binding(binding);
            const std::string set = to_string(binding.set);
            const std::string number = to_string(binding.binding);
            const std::string name =
                scope.declare(original, std::string("set").append(set).append("_binding") + number);
            text_.append("inline constexpr ").append(qualified("Binding ")).append(name).append(" = {").append(set);
            text_.append(", ").append(number).append(", ").append(to_string(binding.count)).append("};");
            text_.append(origin_comment(original, name)).append("\n");
        }
        text_ += "}  // namespace bindings\n";
    }

    void add_constant_ids(const Pipeline& pipeline) {
        Scope scope;
        text_ += "\nnamespace constant_ids {\n";
        for (const Staged<SpecializationConstant>& staged : list_constants(pipeline)) {
            const SpecializationConstant& constant = *staged.declaration;
            const std::string id = to_string(constant.constant_id);
            const std::string name = scope.declare(constant.name, "constant" + id);
            text_.append("inline constexpr std::uint32_t ").append(name).append(" = ").append(id).append(";");
            text_.append(origin_comment(constant.name, name)).append("\n");
        }
        text_ += "}  // namespace constant_ids\n";
    }

    std::string namespace_;
    Scope scope_;
    std::unordered_map<std::string, std::string> structs_;  ///< Their names, by their wished name and their text.
    std::string text_;
};

}  // namespace

std::string print_header(const Pipeline& pipeline, std::string_view namespace_name) {
    return Header(namespace_name).print(pipeline);
}

}  // namespace sheen::report
