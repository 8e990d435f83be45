#include "api/callback_includer.h"

#include <exception>
#include <new>

namespace sheen::api {

front::IncludeResult CallbackIncluder::include(const front::IncludeRequest& request) {
    try {
        supervisor_.call_host([&] { answer_ = callback_({request.name, request.includer, request.is_system}); });
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        answer_ = {.error = exception.what()};
    } catch (...) {
        answer_ = {.error = "the include callback threw an exception"};
    }
    if (answer_.name.empty()) {
        return {.error = answer_.error.empty() ? "there is no such file" : std::string_view(answer_.error)};
    }
    return {.is_found = true, .name = answer_.name, .bytes = answer_.text};
}

}  // namespace sheen::api
