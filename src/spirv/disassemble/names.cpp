#include "spirv/disassemble/names.h"

#include "base/fixed_text.h"
#include "base/scan.h"
#include "spirv/disassemble/literals.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace {

struct BuiltInName {
    BuiltIn built_in;
    FixedText<25> name;
};

constexpr BuiltInName built_in_names[] = {
    {BuiltIn::Position, "gl_Position"},
    {BuiltIn::PointSize, "gl_PointSize"},
    {BuiltIn::ClipDistance, "gl_ClipDistance"},
    {BuiltIn::CullDistance, "gl_CullDistance"},
    {BuiltIn::VertexId, "gl_VertexID"},
    {BuiltIn::InstanceId, "gl_InstanceID"},
    {BuiltIn::PrimitiveId, "gl_PrimitiveID"},
    {BuiltIn::InvocationId, "gl_InvocationID"},
    {BuiltIn::Layer, "gl_Layer"},
    {BuiltIn::ViewportIndex, "gl_ViewportIndex"},
    {BuiltIn::TessLevelOuter, "gl_TessLevelOuter"},
    {BuiltIn::TessLevelInner, "gl_TessLevelInner"},
    {BuiltIn::TessCoord, "gl_TessCoord"},
    {BuiltIn::PatchVertices, "gl_PatchVertices"},
    {BuiltIn::FragCoord, "gl_FragCoord"},
    {BuiltIn::PointCoord, "gl_PointCoord"},
    {BuiltIn::FrontFacing, "gl_FrontFacing"},
    {BuiltIn::SampleId, "gl_SampleID"},
    {BuiltIn::SamplePosition, "gl_SamplePosition"},
    {BuiltIn::SampleMask, "gl_SampleMask"},
    {BuiltIn::FragDepth, "gl_FragDepth"},
    {BuiltIn::HelperInvocation, "gl_HelperInvocation"},
    {BuiltIn::NumWorkgroups, "gl_NumWorkGroups"},
    {BuiltIn::WorkgroupSize, "gl_WorkGroupSize"},
    {BuiltIn::WorkgroupId, "gl_WorkGroupID"},
    {BuiltIn::LocalInvocationId, "gl_LocalInvocationID"},
    {BuiltIn::GlobalInvocationId, "gl_GlobalInvocationID"},
    {BuiltIn::LocalInvocationIndex, "gl_LocalInvocationIndex"},
    {BuiltIn::WorkDim, "WorkDim"},
    {BuiltIn::GlobalSize, "GlobalSize"},
    {BuiltIn::EnqueuedWorkgroupSize, "EnqueuedWorkgroupSize"},
    {BuiltIn::GlobalOffset, "GlobalOffset"},
    {BuiltIn::GlobalLinearId, "GlobalLinearId"},
    {BuiltIn::SubgroupSize, "SubgroupSize"},
    {BuiltIn::SubgroupMaxSize, "SubgroupMaxSize"},
    {BuiltIn::NumSubgroups, "NumSubgroups"},
    {BuiltIn::NumEnqueuedSubgroups, "NumEnqueuedSubgroups"},
    {BuiltIn::SubgroupId, "SubgroupId"},
    {BuiltIn::SubgroupLocalInvocationId, "SubgroupLocalInvocationId"},
    {BuiltIn::VertexIndex, "gl_VertexIndex"},
    {BuiltIn::InstanceIndex, "gl_InstanceIndex"},
    {BuiltIn::SubgroupEqMask, "SubgroupEqMaskKHR"},
    {BuiltIn::SubgroupGeMask, "SubgroupGeMaskKHR"},
    {BuiltIn::SubgroupGtMask, "SubgroupGtMaskKHR"},
    {BuiltIn::SubgroupLeMask, "SubgroupLeMaskKHR"},
    {BuiltIn::SubgroupLtMask, "SubgroupLtMaskKHR"},
    {BuiltIn::BaseInstance, "gl_BaseInstance"},
};

std::string_view copy_as_identifier(Arena& arena, std::string_view text) {
    const std::span<char> copy = arena.copy(std::span(text.data(), text.size()));
    for (char& character : copy) {
        character = is_letter(character) || is_digit(character) ? character : '_';
    }
    return {copy.data(), copy.size()};
}

/// Empty for a width that C has no word for.
std::string_view c_integer_name(uint32_t width) {
    switch (width) {
        case 8:
            return "char";
        case 16:
            return "short";
        case 32:
            return "int";
        case 64:
            return "long";
        default:
            return "";
    }
}

std::string_view encoded_float_name(FPEncoding encoding) {
    switch (encoding) {
        case FPEncoding::BFloat16KHR:
            return "bfloat16";
        case FPEncoding::Float8E4M3EXT:
            return "fp8e4m3";
        case FPEncoding::Float8E5M2EXT:
            return "fp8e5m2";
    }
    return "";
}

/// The name of a result that its opcode alone decides.
std::string_view fixed_name(Op op) {
    switch (op) {
        case Op::TypeVoid:
            return "void";
        case Op::TypeBool:
            return "bool";
        case Op::ConstantTrue:
            return "true";
        case Op::ConstantFalse:
            return "false";
        case Op::TypeEvent:
        case Op::TypeDeviceEvent:
        case Op::TypeReserveId:
        case Op::TypeQueue:
        case Op::TypePipeStorage:
        case Op::TypeNamedBarrier:
            return instruction_info(op).name.view().substr(std::string_view("OpType").size());
        default:
            return "";
    }
}

}  // namespace

FriendlyNames::FriendlyNames(Arena& arena, const ModuleView& module)
    : arena_(arena), module_(module), taken_(arena), names_(arena, module), draft_(arena) {
    for (const Instruction& instruction : module.instructions()) {
        read(instruction);
    }
}

void FriendlyNames::read(const Instruction& instruction) {
    draft_.clear();
    if (instruction.result != 0) {
        if (!names_.get(instruction.result)) {
            draft_result(instruction);
            adopt_draft(instruction.result);
        }
    } else if (instruction.op == Op::Name && can_name(instruction.word(1), instruction)) {
        const std::string_view name = instruction.text(2);
        if (!name.empty() && std::all_of(name.begin(), name.end(), is_digit)) {
            reserve_numbers(instruction);
        }
        draft_.append(name.empty() ? "_" : name);
        adopt_draft(instruction.word(1));
    } else if (instruction.op == Op::Decorate && instruction.word_as<Decoration>(2) == Decoration::BuiltIn &&
               can_name(instruction.word(1), instruction)) {
        draft_built_in(instruction.word_as<BuiltIn>(3));
        if (draft_.size() != 0) {
            adopt_draft(instruction.word(1));
        }
    }
}

/// The first name wins, and an id's definition settles it.
bool FriendlyNames::can_name(ResultId id, const Instruction& by) const {
    const Instruction& definition = module_.definition(id);
    return !names_.get(id) && (!definition || definition.index > by.index);
}

void FriendlyNames::draft_result(const Instruction& instruction) {
    switch (instruction.op) {
        case Op::TypeInt:
            return draft_integer_type(instruction);
        case Op::TypeFloat:
            return draft_float_type(instruction);
        case Op::TypeVector:
        case Op::TypeMatrix:
            draft_.append(instruction.op == Op::TypeVector ? "v" : "mat");
            draft_.append_number(instruction.word(3));
            return draft_part("", instruction.word(2));
        case Op::TypeArray:
            draft_part("_arr_", instruction.word(2));
            return draft_part("_", instruction.word(3));
        case Op::TypeRuntimeArray:
            return draft_part("_runtimearr_", instruction.word(2));
        case Op::TypeNodePayloadArrayAMDX:
            return draft_part("_payloadarr_", instruction.word(2));
        case Op::TypePointer:
            draft_enumerant("_ptr_", OperandKind::StorageClass, instruction.word(2));
            return draft_part("_", instruction.word(3));
        case Op::TypeUntypedPointerKHR:
            return draft_enumerant("_ptr_", OperandKind::StorageClass, instruction.word(2));
        case Op::TypePipe:
            return draft_enumerant("Pipe", OperandKind::AccessQualifier, instruction.word(2));
        case Op::TypeOpaque:
            draft_.append("Opaque_");
            return draft_.append(instruction.text(2).empty() ? "_" : instruction.text(2));
        case Op::TypeStruct:
            draft_.append("_struct_");
            return draft_.append_number(instruction.result);
        case Op::Constant:
            return draft_constant(instruction);
        default:
            return draft_.append(fixed_name(instruction.op));
    }
}

void FriendlyNames::draft_integer_type(const Instruction& type) {
    const std::string_view name = c_integer_name(type.word(2));
    if (type.word(3) == 0) {
        draft_.append('u');
    } else if (name.empty()) {
        draft_.append('i');
    }
    if (name.empty()) {
        draft_.append_number(type.word(2));
    }
    draft_.append(name);
}

void FriendlyNames::draft_float_type(const Instruction& type) {
    const uint32_t width = type.word(2);
    if (type.word_count > 3) {
        draft_.append(encoded_float_name(type.word_as<FPEncoding>(3)));
    } else if (width == 16) {
        draft_.append("half");
    } else if (width == 32 || width == 64) {
        draft_.append(width == 32 ? "float" : "double");
    } else {
        draft_.append("fp");
        draft_.append_number(width);
    }
}

void FriendlyNames::draft_built_in(BuiltIn built_in) {
    for (const BuiltInName& row : built_in_names) {
        if (row.built_in == built_in) {
            draft_.append(row.name.view());
        }
    }
}

void FriendlyNames::draft_constant(const Instruction& constant) {
    draft_part("", constant.type);
    draft_.append('_');
    const size_t start = draft_.size();
    append_literal(draft_, module_.definition(constant.type), constant.words_from(3));
    draft_.replace(start, '-', 'n');
}

void FriendlyNames::draft_part(std::string_view prefix, ResultId id) {
    draft_.append(prefix);
    append(draft_, id);
}

void FriendlyNames::draft_enumerant(std::string_view prefix, OperandKind kind, uint32_t value) {
    draft_.append(prefix);
    draft_.append(find_enumerant(kind, value)->name.view());
}

/// Only a name made of digits can clash with an id's number, so numbers are not recorded until there is one.
void FriendlyNames::reserve_numbers(const Instruction& before) {
    if (are_numbers_reserved_) {
        return;
    }
    are_numbers_reserved_ = true;
    for (const Instruction& earlier : module_.instructions().first(before.index)) {
        if (earlier.result != 0 && !names_.get(earlier.result)) {
            adopt_draft(earlier.result);
            draft_.clear();
        }
    }
}

/// Gives the draft to the id, with the first suffix that makes it unique. An empty draft stands for the id's number.
void FriendlyNames::adopt_draft(ResultId id) {
    if (draft_.size() == 0 || draft_.size() > longest_name) {
        if (!are_numbers_reserved_) {
            return;
        }
        draft_.clear();
        draft_.append_number(id);
    }
    const uint32_t taken_count = taken_.size();
    const Name base = taken_.intern(copy_as_identifier(arena_, draft_.view()));
    Name name = base;
    while (taken_.size() == taken_count) {
        const uint32_t suffix = next_suffixes_.get(base);
        next_suffixes_.set(arena_, base, suffix + 1);
        draft_.clear();
        draft_.append(taken_.text(base));
        draft_.append('_');
        draft_.append_number(suffix);
        name = taken_.intern(arena_.copy(draft_.view()));
    }
    names_.set(id, name);
}

}  // namespace sheen::spirv
