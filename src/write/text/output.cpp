#include "write/text/output.h"

#include <charconv>

namespace sheen::write::text {
namespace {

template <typename Integer>
void append_integer(std::string& text, Integer number) {
    char digits[24];
    text.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

}  // namespace

Output& Output::operator<<(uint64_t number) {
    append_integer(*text_, number);
    return *this;
}

Output& Output::operator<<(int64_t number) {
    append_integer(*text_, number);
    return *this;
}

void Output::separate() {
    if (!text_->empty() && !text_->ends_with("\n\n")) {
        *this << '\n';
    }
}

}  // namespace sheen::write::text
