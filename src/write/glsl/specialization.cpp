#include "write/glsl/specialization.h"

#include "passes/legalize/rewriting.h"
#include "write/glsl/bodies.h"
#include "write/glsl/reserved_words.h"
#include "write/glsl/spelling.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"
#include "write/text/specialization.h"

namespace sheen::write::glsl {
namespace {

using ir::Native;
using ir::ValueId;
using text::Specialization;

/// An expression without a name is written where it is used, unless it has more operations than this.
constexpr uint32_t largest_inline_size = 8;

bool is_swizzle(std::string_view word) {
    const auto is_made_of = [&](std::string_view letters) {
        return word.find_first_not_of(letters) == std::string_view::npos;
    };
    return word.size() <= 4 && (is_made_of("xyzw") || is_made_of("rgba") || is_made_of("stpq"));
}

/// Layout qualifiers are no keywords, but a macro would replace them all the same.
bool may_be_layout_word(std::string_view word) {
    constexpr std::string_view words =
        " location binding offset component index stream std140 std430 row_major vertices max_vertices invocations "
        "points lines triangles quads isolines cw ccw point_mode line_strip triangle_strip num_views ";
    const size_t at = words.find(word);
    const bool is_listed = at != std::string_view::npos && words[at - 1] == ' ' && words[at + word.size()] == ' ';
    return is_listed || word.starts_with("local_size_") || word.starts_with("xfb_") || word.starts_with("rgba") ||
           word.starts_with("r32") || word.ends_with("_spacing");
}

/// Takes the names of members in `names`, where a macro would replace them too.
void take_member_names(const ir::Module& module, text::Names& names) {
    for (uint32_t index = 0; index < module.types.size(); ++index) {
        if (const ir::Struct* structure = module.types[ir::TypeId(index)].structure) {
            for (const ir::Member& member : structure->members) {
                names.take(member.declaration.name);
            }
        }
    }
}

std::string_view macro_name(Context& context, text::Names& members, ValueId id) {
    const std::string_view name = passes::declared_name(context.module, id);
    const OptionalNumber number = passes::decoration_value(context.module.declaration(id), spirv::Decoration::SpecId);
    const bool is_usable = !name.empty() && !is_reserved_anywhere(name) && !is_swizzle(name) &&
                           !may_be_layout_word(name) && members.take(name);
    return context.names.invent(is_usable ? name : diag::format_text(context.arena, "CONSTANT_{}", number.value_or(0)));
}

void write_definition_line(Context& context, ValueId id) {
    const ValueId initial = context.module[id].operands[0].value();
    const ScalarKind kind = context.module.type_of(id).scalar;
    const bool has_sign = kind != ScalarKind::Bool && !is_unsigned_integer(kind) &&
                          ((context.module.scalar(initial).bits >> (bit_width(kind) - 1)) & 1U) != 0;
    context.out << "#define " << context.names[id] << (has_sign ? " (" : " ");
    write_constant(context, initial);
    context.out << (has_sign ? ")\n" : "\n");
}

/// Constants that share an id have defaults of their own, but are overridden together, through the first.
void write_group(Context& context, std::span<const Specialization> group) {
    const ValueId first = group[0].constant;
    context.out << "#ifndef " << context.names[first] << '\n';
    for (const Specialization& macro : group) {
        write_definition_line(context, macro.constant);
    }
    context.out << (group.size() > 1 ? "#else\n" : "");
    for (const Specialization& macro : group.subspan(1)) {
        context.out << "#define " << context.names[macro.constant] << ' ';
        if (context.module[macro.constant].type == context.module[first].type) {
            context.out << context.names[first] << '\n';
        } else {
            write_type(context, context.module[macro.constant].type);
            context.out << '(' << context.names[first] << ")\n";
        }
    }
    context.out << "#endif\n";
}

}  // namespace

void name_specialization_constants(Context& context) {
    const ir::Module& module = context.module;
    if (!module.may_have({Native::SpecializationConstant})) {
        return;
    }
    text::Names members(context.arena, is_reserved_anywhere);
    take_member_names(module, members);
    const ValueId workgroup_size = text::find_workgroup_size(module);
    const std::span<uint32_t> sizes = context.arena.make_array<uint32_t>(module.value_count());
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        const ir::Instruction& instruction = module[id];
        if (instruction.opcode == Native::SpecializationConstant) {
            context.names.bind(id, macro_name(context, members, id));
            continue;
        }
        if (instruction.opcode == Native::Variable || id == workgroup_size) {
            continue;
        }
        uint32_t size = 1;
        for (const ir::Operand& operand : instruction.operands) {
            size += operand.is_value() ? sizes[operand.word] : 0;
        }
        const std::string_view name = passes::declared_name(module, id);
        if (name.empty() && size <= largest_inline_size) {
            sizes[id.index()] = size;
        } else {
            context.names.bind(id, context.names.invent(name.empty() ? "derived" : name));
        }
    }
    if (workgroup_size) {
        context.names.bind(workgroup_size, "gl_WorkGroupSize");
    }
}

void write_specialization_macros(Context& context) {
    std::span<const Specialization> rest = text::list_specializations(context.module, context.arena);
    while (!rest.empty()) {
        size_t count = 1;
        while (count < rest.size() && rest[count].id == rest[0].id) {
            ++count;
        }
        context.span = context.module.span(rest[0].constant);
        write_group(context, rest.first(count));
        rest = rest.subspan(count);
    }
    context.out.separate();
}

void declare_derived_constant(Context& context, ValueId id) {
    const std::string_view name = context.names[id];
    if (name.empty() || name == "gl_WorkGroupSize" || context.module[id].opcode == Native::SpecializationConstant) {
        return;
    }
    context.out << "const ";
    write_typed_name(context, context.module[id].type, name, false);
    context.out << " = ";
    write_definition(context, id);
    context.out << ";\n";
}

}  // namespace sheen::write::glsl
