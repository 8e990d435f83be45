#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sheen::random {

enum class Base : uint8_t { Bool, Int, Uint, Float };
enum class Kind : uint8_t { Scalar, Vector, Matrix, Array, Struct };

/// Equal types have the same address.
struct Type {
    std::string name;
    Kind kind = Kind::Scalar;
    Base base = Base::Int;           ///< Of a scalar, a vector or a matrix.
    std::vector<const Type*> parts;  ///< Each component, column, element or member.

    /// 1 for a scalar.
    int count() const {
        return parts.empty() ? 1 : static_cast<int>(parts.size());
    }

    bool is_aggregate() const {
        return kind == Kind::Array || kind == Kind::Struct;
    }

    bool is_floating() const {
        return !is_aggregate() && base == Base::Float;
    }

    bool is_integer() const {
        return !is_aggregate() && (base == Base::Int || base == Base::Uint);
    }

    int scalar_count() const;

    /// What follows a value to select a part: ".y", "[2]", ".m1".
    std::string selector(int index) const;
};

class Types {
public:
    /// A scalar if `count` is 1.
    const Type* vector(Base base, int count);
    const Type* scalar(Base base);
    const Type* matrix(int columns, int rows);
    const Type* array(const Type* element, int count);
    const Type* structure(const std::string& name, const std::vector<const Type*>& members);

private:
    const Type* intern(const Type& type);

    std::map<std::string, Type> by_name_;
};

}  // namespace sheen::random
