#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/optional_number.h"
#include "eval/scalar.h"
#include "ir/decoration.h"
#include "ir/ids.h"
#include "ir/intern_table.h"
#include "spirv/grammar/generated/enums.h"

namespace sheen::ir {

struct InlineType;

enum class TypeKind : uint8_t {
    Void,
    Scalar,
    Vector,
    Matrix,
    CooperativeMatrix,
    TensorAddressing,  ///< A tensor layout or a tensor view.
    Array,
    Struct,
    Inline,
    Pointer,
    Image,
    SampledImage,
    Sampler,
    AccelerationStructure,
    RayQuery
};

/// The operands of OpTypeImage, but for the type of the texels.
struct ImageType {
    spirv::Dim dimension = {};
    spirv::ImageFormat format = {};
    bool is_depth = false;
    bool is_arrayed = false;
    bool is_multisampled = false;
    bool is_storage = false;    ///< Used without a sampler. A subpass input is too.
    bool is_external = false;   ///< A `samplerExternalOES`, which is otherwise 2D. Only a module for text has any.
    bool may_be_depth = false;  ///< A lifted module does not say whether it is.

    bool operator==(const ImageType&) const = default;
};

struct Member {
    Declaration declaration;
    TypeId type;
    OptionalNumber offset;       ///< In bytes, where the struct is laid out.
    uint32_t matrix_stride = 0;  ///< Of a matrix or an array of them, where the struct is laid out.
    bool is_row_major = false;
};

enum class StructRole : uint8_t {
    Plain,
    Block,
    BufferBlock,
    Atomic,  ///< A text target's atomic type, whose one member is the integer itself.
    Packed,  ///< Likewise, its vector that is aligned as a scalar.
};

struct Struct {
    std::string_view name;
    std::span<const Member> members;
    StructRole role = StructRole::Plain;
};

/// Precision is no part of a type. A layout in memory is: one struct of the source may become several here.
struct Type {
    TypeKind kind = TypeKind::Void;
    ScalarKind scalar = ScalarKind::Bool;  ///< Of a scalar, a vector or a matrix, or of an image's texels.
    uint8_t count = 0;                     ///< 1 for a scalar; a vector's components; a matrix's columns.
    /// A vector's component, a matrix's column, an array's element, a pointer's target, an image's texel component or
    /// a sampled image's image.
    TypeId element;
    /// Of an array: a constant or a specialization constant. A run-time array has none. See also
    /// `Types::parameterized`.
    ValueId length;
    uint32_t stride = 0;               ///< Of an array that is laid out, or of an address that is indexed.
    spirv::StorageClass storage = {};  ///< Of a pointer.
    ImageType image;
    const Struct* structure = nullptr;
    const InlineType* instruction = nullptr;

    bool operator==(const Type&) const = default;

    /// A pointer that is a value like any other, and may be stored.
    bool is_address() const {
        return kind == TypeKind::Pointer && storage == spirv::StorageClass::PhysicalStorageBuffer;
    }

    bool is_aggregate() const {
        return kind == TypeKind::Array || kind == TypeKind::Struct;
    }
};

/// The types of one module. Equal types have one id; a struct equals only itself. A type's parts have lower ids,
/// but for the block that a reference points to.
class Types {
public:
    void clear();

    /// Making another type invalidates the reference.
    const Type& operator[](TypeId id) const {
        return types_[id.index()].type;
    }

    uint32_t size() const {
        return static_cast<uint32_t>(types_.size());
    }

    /// A scalar (1 row, 1 column), a vector (1 column) or a matrix.
    TypeId numeric(ScalarKind scalar, unsigned rows = 1, unsigned columns = 1) {
        const TypeId known = numeric_[static_cast<unsigned>(scalar)][rows - 1][columns - 1];
        return known ? known : add_numeric(scalar, rows, columns);
    }

    /// A scalar or a vector as large as `shape`, with other components.
    TypeId with_scalar(TypeId shape, ScalarKind scalar) {
        return numeric(scalar, (*this)[shape].count);
    }

    /// Whether a scalar of this kind has been made.
    bool has(ScalarKind scalar) const {
        return static_cast<bool>(numeric_[static_cast<unsigned>(scalar)][0][0]);
    }

    TypeId void_type();
    TypeId array(TypeId element, ValueId length, uint32_t stride = 0);
    TypeId pointer(spirv::StorageClass storage, TypeId target);
    TypeId image(ScalarKind texel, const ImageType& shape);
    TypeId sampled_image(TypeId image_type);
    TypeId sampler();
    TypeId acceleration_structure();
    TypeId ray_query();

    /// A pointer to a block in PhysicalStorageBuffer storage, which equals only itself. The block may hold the
    /// reference, so it is given later, to `complete_reference`.
    TypeId reference();
    void complete_reference(TypeId reference_type, TypeId block, uint32_t stride = 0);

    /// A pointer in PhysicalStorageBuffer storage that OpPtrAccessChain moves in steps of `stride`.
    TypeId strided_address(TypeId target, uint32_t stride);

    /// A cooperative matrix of `component`s or, without one, a tensor layout or view. `parameters` is an interned
    /// instruction in no block, with the opcode that declares the type and its constant operands. It is kept as
    /// `length`.
    TypeId parameterized(TypeId component, ValueId parameters);

    /// `definition` must live in the module's arena.
    TypeId structure(const Struct* definition);

    /// `instruction` must live in the module's arena. The type equals only itself.
    TypeId inline_type(const InlineType* instruction) {
        return add({.kind = TypeKind::Inline, .instruction = instruction});
    }

    /// The type of a struct's member, or of any element of another composite.
    TypeId part(TypeId composite, uint32_t index) const {
        const Type& type = (*this)[composite];
        return type.kind == TypeKind::Struct ? type.structure->members[index].type : type.element;
    }

    /// What is left when every array dimension is taken away.
    TypeId innermost_element(TypeId type) const;

private:
    /// The pointers to one type in the storage classes of SPIR-V's core form a short list, so they need no hash.
    struct Entry {
        Type type;
        TypeId first_pointer;
        TypeId next_pointer;  ///< Of a pointer: another to the same target.
    };

    TypeId add_pointer(spirv::StorageClass storage, TypeId target);
    TypeId add_numeric(ScalarKind scalar, unsigned rows, unsigned columns);
    TypeId add(const Type& type);
    TypeId intern(const Type& type);

    std::vector<Entry> types_;
    InternTable<TypeId> table_;
    TypeId numeric_[scalar_kind_count][4][4];
};

}  // namespace sheen::ir
