#pragma once

#include "write/text/stage_emitter.h"

namespace sheen::write::hlsl {

class Emitter final : public text::StageEmitter {
public:
    Emitter(const text::Job& job, const text::Options& own_options);

    std::string_view numeric_name(ScalarKind scalar, unsigned rows, unsigned columns) override;
    void spell_type(ir::TypeId id) override;
    void spell_declaration(ir::ValueId value, ir::TypeId type, std::string_view name, ir::Flags flags) override;
    void spell_constant(ir::ValueId constant) override;
    void spell_splat(ir::ValueId vector) override;
    void spell_aggregate(ir::TypeId type, ir::Operands parts) override;

    /// Refuses the feature if the user has asked for an older shader model.
    void require_model(uint32_t model, std::string_view feature);

    /// A list of values can only be an initializer, so a constant array or struct needs a name.
    void name_constant(ir::ValueId constant);

private:
    /// A `cbuffer`, whose members are globals.
    struct ConstantBuffer {
        ir::ValueId block;
        std::span<const ir::Member> members;
        std::span<const ir::ValueId> variables;
    };

    void prepare_early() override;
    void prepare_globals() override;
    text::SlotWish wish_of(const text::Resource& resource) override;
    void spell_instructions() override;
    void write_declarations() override;
    void write_struct(ir::TypeId structure) override;
    void write_signature(ir::FunctionId function) override;
    void write_parameter(ir::ValueId parameter, std::string_view name) override;
    void write_carrier(const text::Carrier& carrier, bool is_of_entry) override;
    void write_float_bits(uint32_t bits) override;
    void write_zero(ir::TypeId type) override;

    void mark_storage_blocks();
    void write_fragment_parameters();
    void write_dimensions(ir::TypeId type);
    void write_typed_name(ir::TypeId type, std::string_view name) override;
    void write_member(ir::TypeId type, std::string_view name);
    void write_modifiers(const Varying& varying);
    void write_varying(const Varying& varying) override;
    void write_register(const text::Resource& resource);
    void write_constant_buffer(const text::Resource& resource, const ConstantBuffer& buffer);
    void write_resource_type(const text::Resource& resource);
    void write_resource(const text::Resource& resource);
    void write_specialization(ir::ValueId id);
    void write_global(ir::ValueId id);
    void write_other_globals();

    ArenaVector<ConstantBuffer> constant_buffers_;
    ArenaVector<ir::ValueId> named_constants_;
    std::span<bool> is_storage_block_;  ///< By type. Such a buffer is one of bytes, and needs no struct.
};

/// Whether an image's texel is one number, as it must be for atomic operations and for loads on any device.
bool has_scalar_texels(const ir::ImageType& image);

/// In spelling.cpp, lookups.cpp and bitcasts.cpp. The last returns whether a plain conversion will not do.
void spell_operations(Emitter& emitter);
void spell_lookup(text::Speller& speller, ir::ValueId id, const text::Lookup& lookup);
bool spell_bitcast(text::Speller& speller, ir::ValueId id);

}  // namespace sheen::write::hlsl
