#include <charconv>
#include <iterator>

#include "sheen/specialization.h"

namespace sheen {

std::string SpecializationValue::spell_float(double number) {
    char digits[32];
    return {std::begin(digits), std::to_chars(std::begin(digits), std::end(digits), number).ptr};
}

}  // namespace sheen
