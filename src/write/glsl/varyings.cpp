#include "write/glsl/varyings.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/legalize/assign_locations.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/builtin_variables.h"
#include "write/glsl/features.h"
#include "write/glsl/layout_list.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using passes::decoration_value;
using passes::has_decoration;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;

struct QualifierRow {
    Decoration decoration;
    FixedText<15> word;
    Feature feature;
};

/// In the order that older versions insist on.
constexpr QualifierRow interpolation_rows[] = {
    {Decoration::Flat, "flat ", Feature::Flat},
    {Decoration::NoPerspective, "noperspective ", Feature::NoPerspective},
    {Decoration::PerVertexKHR, "pervertexEXT ", Feature::Barycentrics},
    {Decoration::Centroid, "centroid ", Feature::Centroid},
    {Decoration::Sample, "sample ", Feature::SampleInterpolation},
};

/// Whether a type holds anything that cannot be interpolated.
bool has_integer(const ir::Types& types, TypeId id) {
    const ir::Type& type = types[types.innermost_element(id)];
    if (type.kind != TypeKind::Struct) {
        return !is_float(type.scalar);
    }
    return std::any_of(type.structure->members.begin(), type.structure->members.end(),
                       [&](const ir::Member& member) { return has_integer(types, member.type); });
}

bool has_only_location(const ir::Declaration* declaration) {
    return declaration == nullptr || declaration->decorations.empty() ||
           (declaration->decorations.size() == 1 && declaration->decorations[0].kind == Decoration::Location);
}

class Varying {
public:
    Varying(Context& context, ValueId id)
        : context_(context),
          module_(context.module),
          out_(context.out),
          id_(id),
          declaration_(module_.declaration(id)),
          type_(module_.type_of(id).element),
          is_input_(module_.type_of(id).storage == StorageClass::Input),
          is_between_stages_(context.state.model != (is_input_ ? ExecutionModel::Vertex : ExecutionModel::Fragment)),
          is_patch_(has_decoration(declaration_, Decoration::Patch)) {}

    void declare() {
        const ir::Struct* structure = module_.types[module_.types.innermost_element(type_)].structure;
        if (!module_[id_].operands.empty()) {
            refuse(context_, "initializers of outputs");
        }
        if (structure != nullptr && structure->role != ir::StructRole::Plain) {
            declare_block(*structure);
        } else {
            declare_variable();
        }
    }

private:
    /// Whether the outermost array is that of a primitive's vertices.
    bool is_per_vertex() const {
        const ExecutionModel model = context_.state.model;
        const bool has_vertices =
            model == ExecutionModel::TessellationControl ||
            (is_input_ && (model == ExecutionModel::TessellationEvaluation || model == ExecutionModel::Geometry));
        return has_vertices && !is_patch_ && module_.types[type_].kind == TypeKind::Array;
    }

    /// The stage decides how many vertices there are.
    TypeId written_type() const {
        return is_per_vertex() ? module_.types[type_].element : type_;
    }

    std::string_view written_name() const {
        return is_per_vertex() ? diag::format_text(context_.arena, "{}[]", context_.names[id_]) : context_.names[id_];
    }

    void add_number(LayoutList& layout, std::string_view word, OptionalNumber value, Feature feature) {
        if (value) {
            require(context_, feature);
            layout.add(word, value);
        }
    }

    void add_location(LayoutList& layout, OptionalNumber location, Feature feature) {
        if (location && is_available(context_.target, feature)) {
            require(context_, is_between_stages_ ? Feature::VaryingLocations : Feature::Always);
            require(context_, feature);
            layout.add("location", location);
        }
    }

    void add_placement(LayoutList& layout, const ir::Declaration* declaration) {
        if (has_only_location(declaration)) {
            return;
        }
        const OptionalNumber component = decoration_value(declaration, Decoration::Component);
        add_number(layout, "component", component == 0U ? OptionalNumber() : component, Feature::Components);
        const OptionalNumber index = decoration_value(declaration, Decoration::Index);
        add_number(layout, "index", index == 0U ? OptionalNumber() : index, Feature::DualSource);
        if (!is_input_) {
            add_number(layout, "stream", decoration_value(declaration, Decoration::Stream), Feature::Streams);
            add_number(layout, "xfb_buffer", decoration_value(declaration, Decoration::XfbBuffer),
                       Feature::TransformFeedback);
            add_number(layout, "xfb_stride", decoration_value(declaration, Decoration::XfbStride),
                       Feature::TransformFeedback);
            add_number(layout, "xfb_offset", decoration_value(declaration, Decoration::Offset),
                       Feature::TransformFeedback);
        }
    }

    /// Vulkan asks for `flat` only in the fragment stage, and older versions of OpenGL that the stages agree.
    bool must_agree() const {
        return context_.target.is_es || (context_.state.source.is_vulkan && context_.target.version < 440);
    }

    void write_qualifiers(const ir::Declaration* declaration, TypeId type) {
        const bool has_any = !has_only_location(declaration) || !has_only_location(declaration_);
        if (!has_any && !must_agree()) {
            return;
        }
        // SPIR-V may say it of a block's variable, and GLSL only of the members.
        const auto has = [&](Decoration kind) {
            return has_any && (has_decoration(declaration, kind) ||
                               (kind != Decoration::PerVertexKHR && has_decoration(declaration_, kind)));
        };
        const bool may_be_invariant = !is_input_ || is_essl100(context_.target) ||
                                      (!context_.target.is_es && context_.target.version < 420 && is_between_stages_);
        out_ << (may_be_invariant && has(Decoration::Invariant) ? "invariant " : "");
        if (!is_between_stages_ || is_patch_) {
            return;
        }
        const bool is_smooth = !has(Decoration::Flat) && !has(Decoration::NoPerspective) &&
                               !has_decoration(declaration, Decoration::PerVertexKHR) &&
                               !has_decoration(declaration, Decoration::BuiltIn);
        out_ << (must_agree() && is_smooth && has_integer(module_.types, type) ? "flat " : "");
        for (const QualifierRow& row : interpolation_rows) {
            if (has(row.decoration)) {
                require(context_, row.feature);
                out_ << row.word.view();
            }
        }
    }

    /// The members of a struct take no qualifiers, so they must have those of what holds them.
    void check_members(const ir::Declaration* holder, TypeId type) {
        const ir::Struct* structure = module_.types[module_.types.innermost_element(type)].structure;
        if (structure == nullptr) {
            return;
        }
        for (const ir::Member& member : structure->members) {
            for (const QualifierRow& row : interpolation_rows) {
                if (has_decoration(&member.declaration, row.decoration) && !has_decoration(holder, row.decoration) &&
                    !has_decoration(declaration_, row.decoration)) {
                    refuse(context_, "interpolation qualifiers on members of structs");
                }
            }
            check_members(holder, member.type);
        }
    }

    void write_storage() {
        if (is_essl100(context_.target)) {
            out_ << (is_between_stages_ ? "varying " : "attribute ");
        } else {
            static constexpr FixedText<15> words[2][2] = {{"out ", "in "}, {"patch out ", "patch in "}};
            out_ << words[is_patch_ ? 1 : 0][is_input_ ? 1 : 0];
        }
    }

    void check_type(TypeId id) {
        const ir::Types& types = module_.types;
        const ir::Type& element = types[types.innermost_element(id)];
        const bool is_array = types[id].kind == TypeKind::Array;
        if (!is_core(context_.target, Feature::IntegerVaryings) && has_integer(types, id)) {
            require(context_, Feature::IntegerVaryings);
        }
        if (!is_between_stages_ && is_input_) {
            require(context_, is_array ? Feature::AttributeArrays : Feature::Always);
            require(context_, element.scalar == ScalarKind::Float64 ? Feature::DoubleAttributes : Feature::Always);
        }
        bool is_nested = is_array && (element.is_aggregate() || types[types[id].element].is_aggregate());
        if (element.kind == TypeKind::Struct) {
            for (const ir::Member& member : element.structure->members) {
                is_nested = is_nested || types[member.type].is_aggregate();
            }
        }
        require(context_, is_nested ? Feature::NestedVaryings : Feature::Always);
    }

    void declare_variable() {
        check_type(written_type());
        LayoutList layout(out_);
        add_location(layout, decoration_value(declaration_, Decoration::Location),
                     is_between_stages_ ? Feature::VaryingLocations : Feature::Locations);
        add_placement(layout, declaration_);
        layout.close();
        write_qualifiers(declaration_, type_);
        check_members(declaration_, type_);
        write_storage();
        if (is_per_vertex() && module_.types[written_type()].kind == TypeKind::Array) {
            require(context_, Feature::ArraysOfArrays);
            require(context_, Feature::NestedVaryings);
        }
        write_typed_name(context_, written_type(), written_name(), module_[id_].flags.has(ir::Flag::Relaxed));
        out_ << ";\n";
    }

    /// The block's location, if its members follow on from that.
    OptionalNumber common_location(const ir::Struct& block) const {
        OptionalNumber first = decoration_value(&block.members[0].declaration, Decoration::Location);
        first = first ? first : decoration_value(declaration_, Decoration::Location);
        uint32_t next = first.value_or(0);
        for (const ir::Member& member : block.members) {
            if (decoration_value(&member.declaration, Decoration::Location).value_or(next) != next ||
                has_decoration(&member.declaration, Decoration::Component)) {
                return {};
            }
            next += passes::location_count(module_, member.type);
        }
        return first;
    }

    void declare_member(const ir::Member& member, std::string_view name, bool has_own_location) {
        LayoutList layout(out_.begin_line());
        if (has_own_location) {
            add_location(layout, decoration_value(&member.declaration, Decoration::Location), Feature::BlockLocations);
        }
        add_placement(layout, &member.declaration);
        layout.close();
        write_qualifiers(&member.declaration, member.type);
        check_members(&member.declaration, member.type);
        write_typed_name(context_, member.type, name, is_relaxed(member));
        out_ << ";\n";
    }

    void declare_block(const ir::Struct& block) {
        const StructNames& names = context_.state.structs[module_.types.innermost_element(type_).index()];
        const bool is_builtin = passes::is_builtin_block(block);
        const OptionalNumber common = common_location(block);
        is_patch_ = is_patch_ || has_decoration(&block.members[0].declaration, Decoration::Patch);
        require(context_, Feature::VaryingBlocks);
        if (!common && has_decoration(&block.members[0].declaration, Decoration::Location) &&
            module_.types[written_type()].kind == TypeKind::Array) {
            refuse(context_, "locations on the members of an array of blocks");
        }
        out_.separate();
        LayoutList layout(out_);
        add_location(layout, common ? common : decoration_value(declaration_, Decoration::Location),
                     Feature::BlockLocations);
        add_placement(layout, declaration_);
        layout.close();
        if (has_decoration(declaration_, Decoration::PerVertexKHR)) {
            require(context_, Feature::Barycentrics);
            out_ << "pervertexEXT ";
        }
        write_storage();
        out_ << names.name;
        out_.open_brace();
        for (uint32_t index = 0; index < block.members.size(); ++index) {
            const ir::Member& member = block.members[index];
            if (!is_builtin) {
                declare_member(member, names.members[index], !common);
            } else if (is_redeclared_member(context_, id_, member, index)) {
                declare_member(member, builtin_member_name(context_, member), false);
            }
        }
        out_.close_brace() << (context_.names[id_].empty() ? "" : " ") << written_name();
        write_dimensions(context_, written_type());
        out_ << ";\n\n";
    }

    Context& context_;
    const ir::Module& module_;
    text::Output& out_;
    ValueId id_;
    const ir::Declaration* declaration_;
    TypeId type_;
    bool is_input_;
    bool is_between_stages_;
    bool is_patch_;
};

}  // namespace

void assign_color_locations(Context& context) {
    ir::Module& module = context.module;
    if (!context.target.is_es || context.state.model != ExecutionModel::Fragment) {
        return;
    }
    ArenaVector<ValueId> missing;
    uint32_t next = 0;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (!passes::is_global_variable(module, id, StorageClass::Output) ||
            has_decoration(module.declaration(id), Decoration::BuiltIn)) {
            continue;
        }
        if (const OptionalNumber location = decoration_value(module.declaration(id), Decoration::Location)) {
            next = std::max(next, *location + passes::location_count(module, module.type_of(id).element));
        } else {
            missing.push_back(context.arena, id);
        }
    }
    if (missing.size() == 1 && next == 0) {
        return;
    }
    for (const ValueId id : missing) {
        passes::set_decoration(module, id, Decoration::Location, next);
        next += passes::location_count(module, module.type_of(id).element);
    }
}

void declare_varying(Context& context, ValueId id) {
    Varying(context, id).declare();
}

}  // namespace sheen::write::glsl
