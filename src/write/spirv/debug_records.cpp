#include "write/spirv/debug_records.h"

#include "eval/scalar_words.h"

namespace sheen::write {
namespace {

using spirv::Op;
using Encoding = spirv::ShaderDebugInfo100BaseTypeAttributeEncoding;
using DebugFlags = spirv::ShaderDebugInfo100Flags;

constexpr uint32_t debug_info_version = 100;
constexpr uint32_t dwarf_version = 4;

Encoding encoding_of(ScalarKind scalar) {
    if (is_integer(scalar)) {
        return is_signed_integer(scalar) ? Encoding::Signed : Encoding::Unsigned;
    }
    return is_float(scalar) ? Encoding::Float : Encoding::Boolean;
}

/// Debuggers know a type that has no parts by the '@'.
std::string_view opaque_name(ir::TypeKind kind) {
    switch (kind) {
        case ir::TypeKind::Image:
            return "@image";
        case ir::TypeKind::SampledImage:
            return "@sampled_image";
        case ir::TypeKind::AccelerationStructure:
            return "@acceleration_structure";
        case ir::TypeKind::RayQuery:
            return "@ray_query";
        case ir::TypeKind::Sampler:
            return "@sampler";
        case ir::TypeKind::Pointer:
            return "@pointer";
        default:
            return "@opaque";
    }
}

}  // namespace

DebugRecords::DebugRecords(Output& output, SourceFiles& files, const BasicTypes& basic)
    : output_(output), files_(files), basic_(basic), types_(output.module.types.size()) {
    output.debug_set = output.new_id();
    if (output.version < 0x10600) {
        output.memory.requirements.add_extension("SPV_KHR_non_semantic_info");
    }
    compilation_unit_ = add_global(DebugOp::DebugCompilationUnit, {number(debug_info_version), number(dwarf_version),
                                                                   source(0), number(output.module.source.language)});
    for (uint32_t file = 1; file < files.files().size(); ++file) {
        source(file);
    }
}

uint32_t DebugRecords::add(Section& section, DebugOp op, std::span<const uint32_t> operands) {
    const uint32_t result_type = id_of(output_, basic_.void_type);
    const uint32_t id = output_.new_id();
    section.begin(Op::ExtInst);
    for (const uint32_t word : {result_type, id, output_.debug_set, static_cast<uint32_t>(op)}) {
        section.add(word);
    }
    for (const uint32_t operand : operands) {
        section.add(operand);
    }
    output_.check(instruction_words, section.end());
    return id;
}

uint32_t DebugRecords::constant(uint32_t value) {
    uint32_t& id = constants_[value];
    if (id == 0) {
        const uint32_t result_type = id_of(output_, basic_.uint_type);
        id = output_.new_id();
        output_.memory.globals.emit(Op::Constant, result_type, id, value);
    }
    return id;
}

uint32_t DebugRecords::true_constant() {
    if (true_ == 0) {
        const uint32_t result_type = id_of(output_, basic_.bool_type);
        true_ = output_.new_id();
        output_.memory.globals.emit(Op::ConstantTrue, result_type, true_);
    }
    return true_;
}

uint32_t DebugRecords::source(uint32_t file) {
    sources_.resize(files_.files().size());
    if (sources_[file] != 0) {
        return sources_[file];
    }
    const SourceFiles::File& contents = files_.files()[file];
    if (contents.text.empty()) {
        sources_[file] = add_global(DebugOp::DebugSource, {text(contents.name)});
        return sources_[file];
    }
    const std::vector<std::string> pieces = SourceFiles::split_text(contents.text);
    sources_[file] = add_global(DebugOp::DebugSource, {text(contents.name), text(pieces[0])});
    for (size_t index = 1; index < pieces.size(); ++index) {
        add_global(DebugOp::DebugSourceContinued, {text(pieces[index])});
    }
    return sources_[file];
}

uint32_t DebugRecords::type(ir::TypeId id) {
    if (types_[id.index()] == 0) {
        types_[id.index()] = describe(id);
    }
    return types_[id.index()];
}

uint32_t DebugRecords::describe(ir::TypeId id) {
    const ir::Type& described = output_.module.types[id];
    switch (described.kind) {
        case ir::TypeKind::Void:
            return id_of(output_, id);
        case ir::TypeKind::Scalar:
            return describe_scalar(described.scalar);
        case ir::TypeKind::Vector:
            return add_global(DebugOp::DebugTypeVector, {type(described.element), number(described.count)});
        case ir::TypeKind::Matrix:
            return add_global(DebugOp::DebugTypeMatrix,
                              {type(described.element), number(described.count), true_constant()});
        case ir::TypeKind::Array: {
            // A length that is not known when compiling is given as zero.
            const bool is_known = described.length && output_.module.is_constant(described.length);
            const uint64_t length = is_known ? output_.module.scalar(described.length).bits : 0;
            return add_global(DebugOp::DebugTypeArray, {type(described.element), number(length)});
        }
        case ir::TypeKind::Struct:
            return describe_struct(*described.structure);
        default:
            return describe_composite(opaque_name(described.kind), {});
    }
}

uint32_t DebugRecords::describe_scalar(ScalarKind scalar) {
    const uint32_t name = text(words_of(scalar).scalar.view());
    return add_global(DebugOp::DebugTypeBasic,
                      {name, number(bit_width(scalar)), number(encoding_of(scalar)), number(DebugFlags::None)});
}

uint32_t DebugRecords::describe_struct(const ir::Struct& structure) {
    const uint32_t zero = number(0);
    std::vector<uint32_t> members;
    for (const ir::Member& member : structure.members) {
        const uint32_t bit_offset = number(8 * member.offset.value_or(0));
        members.push_back(
            add_global(DebugOp::DebugTypeMember, {text(member.declaration.name), type(member.type), source(0), zero,
                                                  zero, bit_offset, zero, number(DebugFlags::FlagIsPublic)}));
    }
    return describe_composite(structure.name, members);
}

uint32_t DebugRecords::describe_composite(std::string_view name, std::span<const uint32_t> members) {
    const uint32_t zero = number(0);
    const uint32_t size = members.empty() ? add_global(DebugOp::DebugInfoNone, {}) : zero;
    std::vector<uint32_t> operands = {
        text(name),
        number(spirv::ShaderDebugInfo100CompositeType::Structure),
        source(0),
        zero,
        zero,
        compilation_unit_,
        text(name),
        size,
        number(DebugFlags::FlagIsPublic),
    };
    operands.insert(operands.end(), members.begin(), members.end());
    return add(output_.memory.globals, DebugOp::DebugTypeComposite, operands);
}

}  // namespace sheen::write
