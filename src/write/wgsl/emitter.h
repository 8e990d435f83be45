#pragma once

#include "write/text/stage_emitter.h"

namespace sheen::write::wgsl {

/// A line at the top of the text.
enum class Directive : uint8_t {
    Float16,
    Subgroups,
    SubgroupIds,
    ClipDistances,
    DualSources,
    PrimitiveIndex,
    PointerParameters,
    Derivatives,
};

class Emitter final : public text::StageEmitter {
public:
    Emitter(const text::Job& job, const text::Options& own_options);

    std::string_view numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) override;
    void spell_type(ir::TypeId id) override;
    void spell_declaration(ir::ValueId value, ir::TypeId type, std::string_view name, ir::Flags flags) override;
    void spell_aggregate(ir::TypeId type, ir::Operands parts) override;

    /// What must stand first, which is known only at the end.
    std::string directive_lines() const;

    EnumSet<Directive, uint16_t> directives;

private:
    void prepare_early() override;
    text::SlotWish wish_of(const text::Resource& resource) override;
    void spell_instructions() override;
    void write_declarations() override;
    void write_typed_name(ir::TypeId type, std::string_view name) override;
    void write_signature(ir::FunctionId function) override;
    void write_parameter(ir::ValueId parameter, std::string_view name) override;
    void write_carrier(const text::Carrier& carrier, bool is_of_entry) override;
    void write_reference(ir::ValueId pointer) override;
    void write_float_bits(uint32_t bits) override;
    void write_zero(ir::TypeId type) override;

    void check_second_source();
    void write_attributes(const Varying& varying);
    void write_interpolation(const Varying& varying);
    void write_varying(const Varying& varying) override;
    void write_texture_type(const text::Resource& resource);
    void write_resource(const text::Resource& resource);
    void write_override(ir::ValueId id);
    void write_global(ir::ValueId id);
};

/// In spelling.cpp and lookups.cpp.
void spell_operations(Emitter& emitter);
void spell_lookup(text::Speller& speller, ir::ValueId id, const text::Lookup& lookup);

/// Refuses each barrier that WGSL's analysis might not find in uniform control flow. The code must have its last form.
void check_uniformity(Emitter& emitter);

}  // namespace sheen::write::wgsl
