#include "generator/types.h"

#include <algorithm>

namespace sheen::random {

int Type::scalar_count() const {
    int total = parts.empty() ? 1 : 0;
    for (const Type* part : parts) {
        total += part->scalar_count();
    }
    return total;
}

std::string Type::selector(int index) const {
    if (kind == Kind::Vector) {
        return {'.', "xyzw"[index]};
    }
    const std::string number = std::to_string(index);
    return kind == Kind::Struct ? ".m" + number : "[" + number + "]";
}

const Type* Types::intern(const Type& type) {
    return &by_name_.try_emplace(type.name, type).first->second;
}

const Type* Types::scalar(Base base) {
    constexpr const char* names[] = {"bool", "int", "uint", "float"};
    return intern({names[static_cast<size_t>(base)], Kind::Scalar, base, {}});
}

const Type* Types::vector(Base base, int count) {
    if (count == 1) {
        return scalar(base);
    }
    constexpr const char* names[] = {"bvec", "ivec", "uvec", "vec"};
    const std::string name = names[static_cast<size_t>(base)] + std::to_string(count);
    return intern({name, Kind::Vector, base, std::vector(count, scalar(base))});
}

const Type* Types::matrix(int columns, int rows) {
    const std::string name = "mat" + std::to_string(columns) + "x" + std::to_string(rows);
    return intern({name, Kind::Matrix, Base::Float, std::vector(columns, vector(Base::Float, rows))});
}

const Type* Types::array(const Type* element, int count) {
    std::string name = element->name;
    name.insert(std::min(name.find('['), name.size()), "[" + std::to_string(count) + "]");
    return intern({name, Kind::Array, element->base, std::vector(count, element)});
}

const Type* Types::structure(const std::string& name, const std::vector<const Type*>& members) {
    return intern({name, Kind::Struct, Base::Int, members});
}

}  // namespace sheen::random
